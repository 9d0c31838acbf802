//! Puts back what toml_edit does not keep of a file's layout.

use diffy::{DiffOptions, Line};
use std::collections::{BTreeMap, VecDeque};
use toml_parser::{Source, lexer::TokenKind};

/// `edited`, with each comment of `original` that went with a removed value added at its end.
pub fn with_comments_of(original: &str, edited: String) -> String {
    let mut kept = BTreeMap::<_, usize>::new();
    comments(&edited).for_each(|comment| *kept.entry(comment).or_default() += 1);
    let mut lost = String::new();
    for comment in comments(original) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => lost += &format!("{comment}\n"),
        }
    }
    let gap = if lost.is_empty() || edited.ends_with('\n') { "" } else { "\n" };
    format!("{edited}{gap}{lost}")
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end())
}

/// toml_edit gathers dotted keys that lay apart, and so prints `original` as `untouched`. This
/// gives the lines of `edited` the order that they had in `original`.
pub fn in_order_of(original: &str, untouched: &str, edited: &str) -> Option<String> {
    let mut places = BTreeMap::<_, VecDeque<_>>::new();
    for (place, line) in (1..).zip(original.lines()) {
        places.entry(line.trim_end()).or_default().push_back(place);
    }
    let patch = DiffOptions::new().set_context_len(untouched.len()).create_patch(untouched, edited);
    let (mut lines, mut place) = (Vec::new(), 0);
    for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
        if let Line::Context(old) | Line::Delete(old) = line {
            place = places.get_mut(old.trim_end())?.pop_front()?;
        }
        if let Line::Context(kept) | Line::Insert(kept) = line {
            lines.push((place, *kept));
        }
    }
    lines.sort_by_key(|(place, _)| *place);
    Some(lines.into_iter().map(|(_, line)| line).collect())
}
