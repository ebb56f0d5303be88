//! Editor features, tested in process on annotated text.

mod colors;
mod completion;
mod fixture;
mod hover;
mod inlay_hints;
mod navigation;
mod outline;
mod refactorings;
mod semantic_tokens;
mod signature_help;
