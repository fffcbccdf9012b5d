//! The IR examples in doc comments.

use crate::load::Files;

/// Each `mlir` fence in a dialect's doc comments, after a line `// example at FILE:LINE`.
pub fn of(dialect: &str, files: &Files) -> String {
    let mut examples = String::new();
    for file in files.of_dialect(dialect) {
        let source = &files.sources[file];
        let mut is_inside = false;
        for (index, line) in source.text.lines().enumerate() {
            match line.trim_start().strip_prefix("///") {
                Some(text) if text.trim() == "```mlir" => {
                    examples += &format!("// example at {}:{}\n", source.path.display(), index + 2);
                    is_inside = true;
                }
                Some(text) if is_inside && text.trim() != "```" => {
                    // The padding keeps an error's column the same as in the spec.
                    examples += &format!("{}{text}\n", " ".repeat(line.len() - text.len()));
                }
                _ => is_inside = false,
            }
        }
    }
    examples
}
