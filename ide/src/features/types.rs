//! The results of the editor features.
//!
//! The `MAX_*` constants bound the time to send a response, during which the server cannot process a keystroke.

use std::ops::Range;

use maplint_formats::scene::Color;
use maplint_formats::{Edit, Span, Text};

use super::markdown::Markdown;

/// The maximum number of symbols in each level of an outline.
pub const MAX_SYMBOL_COUNT: usize = 1000;
/// The maximum number of references or highlights.
pub const MAX_OCCURRENCE_COUNT: usize = 2000;
/// The maximum number of inlay hints in a response.
pub const MAX_HINT_COUNT: usize = 3000;
/// The maximum number of folding ranges.
pub const MAX_FOLDING_RANGE_COUNT: usize = 5000;
/// The maximum number of semantic tokens in a response.
pub const MAX_TOKEN_COUNT: usize = 50_000;

/// The description of the item under the pointer.
pub struct Hover {
    /// The item.
    pub span: Span,
    /// The description.
    pub text: Markdown,
}

/// A completion list.
pub struct Completions {
    /// The text that an item replaces. It is within one line and touches the cursor.
    pub span: Span,
    /// The items, in display order.
    pub items: Vec<Completion>,
}

/// Selects the icon of a completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A directive or an element.
    Keyword,
    /// An option or an attribute.
    Property,
    /// A value.
    Value,
    /// A sibling file.
    File,
}

/// An item of a completion list.
pub struct Completion {
    /// The text in the list.
    pub label: String,
    /// The item's category.
    pub kind: CompletionKind,
    /// The text to insert, if it differs from `label`.
    pub insert_text: Option<String>,
    /// Replaces `insert_text` in editors that support the `${1:placeholder}` syntax.
    pub snippet: Option<String>,
    /// Whether the placeholders of `snippet` are arguments that signature help describes.
    pub has_signature: bool,
    /// The text that the editor matches the typed text against, if it differs from `label`.
    pub filter_text: Option<String>,
    /// Whether the item is the current value, which the editor selects initially.
    pub is_preselected: bool,
    /// A short description, displayed beside `label`.
    pub detail: Option<String>,
    /// The full description.
    pub documentation: Option<Markdown>,
}

impl Completion {
    /// Creates an item that inserts `label`.
    pub fn new(kind: CompletionKind, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            kind,
            insert_text: None,
            snippet: None,
            has_signature: false,
            filter_text: None,
            is_preselected: false,
            detail: None,
            documentation: None,
        }
    }

    /// Sets [`Completion::insert_text`].
    pub fn with_insert_text(self, text: impl Into<String>) -> Self {
        Self { insert_text: Some(text.into()), ..self }
    }

    /// Sets [`Completion::snippet`].
    pub fn with_snippet(self, snippet: impl Into<String>) -> Self {
        Self { snippet: Some(snippet.into()), ..self }
    }

    /// Sets [`Completion::detail`].
    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    /// Sets [`Completion::documentation`].
    pub fn with_documentation(self, documentation: Markdown) -> Self {
        Self { documentation: Some(documentation), ..self }
    }
}

/// The signature of a statement.
pub struct Signature {
    /// The statement's keyword.
    pub name: &'static str,
    /// What the statement does.
    pub description: &'static str,
    /// The label and description of each parameter.
    pub parameters: Vec<(String, &'static str)>,
    /// The index of the parameter at the cursor.
    pub active_parameter: Option<usize>,
}

/// A label that an editor displays within the text.
pub struct InlayHint {
    /// Where the label is displayed.
    pub offset: usize,
    /// The text to display.
    pub label: String,
    /// Whether `label` names the value after `offset`. Otherwise it annotates the text before `offset`.
    pub is_parameter_name: bool,
}

/// The type of a semantic token. It is limited to the types that default color themes distinguish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Colored as a comment.
    Comment,
    /// Colored as a keyword.
    Keyword,
    /// Colored as a type name.
    Type,
    /// Colored as a function name.
    Function,
    /// Colored as a macro name.
    Macro,
    /// Colored as a property name.
    Property,
    /// Colored as an enum member.
    Constant,
    /// Colored as a number.
    Number,
    /// Colored as a string.
    String,
}

/// At most [`MAX_TOKEN_COUNT`] tokens in the order of the text. None overlaps another or spans several lines.
#[derive(Default)]
pub struct SemanticTokens(pub Vec<(Span, TokenKind)>);

impl SemanticTokens {
    /// Whether further tokens are discarded, so that the caller need not compute them.
    pub fn is_full(&self) -> bool {
        self.0.len() >= MAX_TOKEN_COUNT
    }

    /// Appends the part of `span` that follows the last token.
    pub fn push(&mut self, span: Span, kind: TokenKind) {
        let start = self.0.last().map_or(span.start, |(last_span, _)| last_span.end.max(span.start));
        if start < span.end && !self.is_full() {
            self.0.push((Span::new(start, span.end), kind));
        }
    }

    /// Extends the last token to the end of `span` if it has `kind` and starts at or after `min_start`.
    /// Otherwise calls [`SemanticTokens::push`].
    pub fn merge(&mut self, span: Span, kind: TokenKind, min_start: usize) {
        match self.0.last_mut() {
            Some((last_span, last_kind)) if *last_kind == kind && last_span.start >= min_start => {
                last_span.end = span.end
            }
            _ => self.push(span, kind),
        }
    }
}

/// Selects the icon of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A container of other symbols.
    Group,
    /// An option or a setting of a level.
    Setting,
    /// A macro definition.
    Macro,
    /// A team.
    Team,
    /// A game object.
    Object,
}

/// An entry of the outline.
pub struct Symbol {
    /// The entry's label.
    pub name: String,
    /// The text beside `name`.
    pub detail: String,
    /// The entry's category.
    pub kind: SymbolKind,
    /// The whole definition.
    pub span: Span,
    /// The part of `span` that the editor selects when it navigates to the symbol.
    pub selection_span: Span,
    /// The nested entries.
    pub children: Vec<Symbol>,
}

impl Symbol {
    /// Creates a symbol without children, whose `selection_span` is `span`.
    pub fn new(kind: SymbolKind, name: impl Into<String>, detail: impl Into<String>, span: Span) -> Self {
        Self { name: name.into(), detail: detail.into(), kind, span, selection_span: span, children: Vec::new() }
    }
}

/// Lines that an editor can fold into the first of them.
pub struct FoldingRange {
    /// A span that touches exactly those lines.
    pub span: Span,
    /// Whether the lines are comments.
    pub is_comment: bool,
}

impl FoldingRange {
    /// Creates the range of `lines`, which must not be empty.
    pub fn from_lines(text: &Text, lines: Range<usize>, is_comment: bool) -> Self {
        Self { span: text.line_span(lines.start).cover(text.line_content_span(lines.end - 1)), is_comment }
    }
}

/// A color value in the text.
pub struct DocumentColor {
    /// The text that a color picker replaces.
    pub span: Span,
    /// The value.
    pub color: Color,
}

/// A definition of an item, or a reference to it.
pub struct Occurrence {
    /// The item's name or symbol.
    pub span: Span,
    /// Whether this is a target of "Go to definition".
    pub is_definition: bool,
}

/// A reference to a sibling file.
pub struct DocumentLink {
    /// The file's name in the text.
    pub span: Span,
    /// The candidate file names, in order of precedence.
    pub file_names: Vec<String>,
}

/// A code action whose edits are computed lazily.
pub struct Action<'a> {
    /// The text in the editor's menu.
    pub title: String,
    /// Computes the edits, which must not overlap. If the editor allows, it runs only when the action is chosen.
    pub edits: Box<dyn FnOnce() -> Vec<Edit> + 'a>,
}

impl<'a> Action<'a> {
    /// Creates an action whose edits are the result of `compute_edits`.
    pub fn new(title: impl Into<String>, compute_edits: impl FnOnce() -> Vec<Edit> + 'a) -> Self {
        Self { title: title.into(), edits: Box::new(compute_edits) }
    }
}
