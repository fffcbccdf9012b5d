//! Doc comments are Markdown. HTML in one stays text, and a link in one cannot run a script.

use pulldown_cmark::{CowStr, Event, LinkType, Options, Parser, Tag, TagEnd};

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// Turns the HTML and the unsafe links in Markdown into plain text, and leaves code as it is.
pub fn defuse(mut markdown: String) -> String {
    // What was inside a tag is read as Markdown in the next round, and may be live in its turn.
    loop {
        let live = parser(&markdown)
            .into_offset_iter()
            .filter_map(|(event, range)| {
                let is_live = match event {
                    Event::Html(_) | Event::InlineHtml(_) => true,
                    Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                        !is_safe(&dest_url)
                    }
                    _ => false,
                };
                Some(range.start + markdown[range].find(['<', '[']).filter(|_| is_live)?)
            });
        let mut positions: Vec<_> = live.collect();
        positions.sort_unstable();
        positions.dedup();
        if positions.is_empty() {
            return markdown;
        }
        let mut defused = String::new();
        let mut copied = 0;
        for position in positions {
            let is_tag = markdown[position..].starts_with('<');
            defused.extend([
                &markdown[copied..position],
                if is_tag { "&lt;" } else { "&#91;" },
            ]);
            copied = position + 1;
        }
        markdown = defused + &markdown[copied..];
    }
}

fn is_safe(url: &str) -> bool {
    url.split_once(':').is_none_or(|(scheme, _)| {
        scheme.contains(['/', '#', '?']) || matches!(scheme, "http" | "https" | "mailto")
    })
}

/// Renders a doc comment. `link` may give a code span a target.
pub fn html(docs: &str, link: impl Fn(&str) -> Option<String>) -> String {
    let markdown = defuse(docs.to_owned());
    let mut html = String::new();
    let events = parser(&markdown).flat_map(|event| {
        let Some(target) = (if let Event::Code(code) = &event {
            link(code)
        } else {
            None
        }) else {
            return vec![event];
        };
        let start = Tag::Link {
            link_type: LinkType::Inline,
            dest_url: target.into(),
            title: CowStr::Borrowed(""),
            id: CowStr::Borrowed(""),
        };
        vec![Event::Start(start), event, Event::End(TagEnd::Link)]
    });
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The first paragraph, without its markup.
pub fn gist(docs: &str) -> String {
    let paragraph = parser(docs).take_while(|event| *event != Event::End(TagEnd::Paragraph));
    let words = paragraph.map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.into_string(),
        Event::SoftBreak | Event::HardBreak => " ".to_owned(),
        _ => String::new(),
    });
    words.collect()
}

/// Any text as a Markdown code span.
pub fn code_span(text: &str) -> String {
    match text.split(|next| next != '`').map(str::len).max() {
        _ if text.is_empty() => String::new(),
        None | Some(0) => format!("`{text}`"),
        Some(longest) => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

/// Markdown for one cell of a table.
pub fn cell(markdown: &str) -> String {
    markdown.replace('|', "\\|").replace('\n', " ")
}
