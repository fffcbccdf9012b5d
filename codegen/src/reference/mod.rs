//! Summaries to reference pages, in Markdown and in HTML.

mod links;
mod prose;

use askama::Template;

use crate::Output;
use crate::summary::{Entry, Summary};
use links::{Index, Scope};

#[derive(Template)]
#[template(path = "dialect.md", escape = "none")]
struct MarkdownPage<'a> {
    scope: Scope<'a>,
}

#[derive(Template)]
#[template(path = "dialect.html")]
struct HtmlPage<'a> {
    dialects: &'a [Summary],
    scope: Scope<'a>,
}

#[derive(Template)]
#[template(path = "index.html")]
struct HtmlIndex<'a> {
    dialects: &'a [Summary],
}

/// The Markdown page of each dialect.
pub fn markdown(dialects: &[Summary]) -> Vec<Output> {
    let index = &Index::new(dialects);
    let page = |dialect| {
        let scope = Scope { dialect, index };
        Output {
            dialect: dialect.name.clone(),
            text: prose::defuse(render(&MarkdownPage { scope })),
        }
    };
    dialects.iter().map(page).collect()
}

/// The name and text of each HTML page. Each stands alone, and works with no server.
pub fn html(dialects: &[Summary]) -> Vec<(String, String)> {
    let index = &Index::new(dialects);
    let pages = dialects.iter().map(|dialect| {
        let scope = Scope { dialect, index };
        (dialect.html_file(), render(&HtmlPage { dialects, scope }))
    });
    let front = ("index.html".to_owned(), render(&HtmlIndex { dialects }));
    pages.chain([front]).collect()
}

fn render(page: &impl Template) -> String {
    page.render().expect("writing to a string succeeds") + "\n"
}

impl Summary {
    /// The prefix keeps a dialect called `index` off the front page.
    fn html_file(&self) -> String {
        format!("dialect-{}.html", self.name)
    }

    /// The entries of each kind that the dialect has, under their heading.
    fn sections(&self) -> Vec<(&'static str, &[Entry])> {
        let heading = |entry: &Entry| match entry.kind {
            "op" => "Ops",
            "type" => "Types",
            "attribute" => "Attributes",
            "enum" | "flags" => "Enums and flags",
            "family" => "Families",
            "constraint" => "Constraints",
            _ => "Functions",
        };
        let groups = self
            .entries
            .chunk_by(|left, right| heading(left) == heading(right));
        groups
            .map(|entries| (heading(&entries[0]), entries))
            .collect()
    }
}

impl Entry {
    fn anchor(&self) -> String {
        format!("{}-{}", self.kind, self.spec_name)
    }

    /// What a format's text follows in IR. A family's format is for ops of many names.
    fn prefix(&self) -> String {
        match self.kind {
            "family" => String::new(),
            _ => format!("{} ", self.name),
        }
    }
}
