//! The `legacy-syntax` rule: an old form that still works.

use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, edit};
use maplint_formats::{LoadMode, Map};

use super::helpers::get_level_span;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "legacy-syntax",
    summary: "An old form that still works",
    explanation: "Old names such as `HuntersGameType`, `BarrierMakerS`, `W=Burst`, `R1.5`, the short `NexusZone`, and \
        grid units in place of `LevelFormat 2`. Renaming is safe. Upgrading to format 2 is not, since it rewrites \
        every coordinate and a script may rely on the grid.",
    examples: &[Example::bitfighter(
        "HuntersFlagItem -1 0 0\nBarrierMakerS 50 100 0 300 0 300 200\n",
        "FlagItem -1 0 0\nPolyWall 100 0 300 0 300 200\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// One use of a legacy form, with its fix.
struct LegacyForm {
    description: &'static str,
    /// The current form. `None` if the statement has no effect, and the fix removes it.
    replacement: Option<&'static str>,
    edit: Edit,
    applicability: Applicability,
}

impl LegacyForm {
    fn new(description: &'static str, replacement: &'static str, edit: Edit, applicability: Applicability) -> Self {
        Self { description, replacement: Some(replacement), edit, applicability }
    }
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    check_format_version(context, level, sink);
    let is_valid = |statement: &Statement| statement.error().is_none();
    let spellings =
        level.lint_candidates().filter(is_valid).flat_map(|statement| find_legacy_spellings(level, &statement));
    let statements = [Class::BarrierMakerS, Class::NexusZone, Class::BotsPerTeam]
        .into_iter()
        .flat_map(|class| level.iter_statements_of(class));
    let forms = spellings.chain(statements.filter(is_valid).filter_map(|statement| find_legacy_statement(&statement)));
    let get_span = |form: &LegacyForm| context.text.trim(form.edit.span);
    for group in sink.group_occurrences_by(forms, get_span, |form| form.description) {
        let first = &group[0];
        let predicate = first.replacement.map_or("does nothing".into(), |form| format!("is an old form of {form}"));
        let title = first.replacement.map_or("Remove the line".into(), |form| format!("Change to {form}"));
        sink.add_info(
            get_span(first),
            format_args!("{} {predicate}{}", first.description, group.format_remaining_count()),
        )
        .with_fix(first.applicability, title, || group.iter().map(|form| form.edit.clone()));
    }
}

/// Finds a keyword alias, and the argument prefixes `W=` and `R`.
fn find_legacy_spellings(level: &Level, statement: &Statement) -> Vec<LegacyForm> {
    let mut forms = Vec::new();
    let Some(directive) = statement.directive() else { return forms };
    let keyword = &level.text()[statement.keyword_span()];
    if let Some(alias) = directive.aliases.iter().find(|alias| keyword.eq_ignore_ascii_case(alias.as_bytes())) {
        let edit = edit::set_keyword(statement, directive.name);
        forms.push(LegacyForm::new(alias, directive.name, edit, Applicability::Safe));
    }
    for (token, parameter) in statement.arguments().filter(|(token, _)| !token.has_quotes) {
        match (parameter.id, &level.text()[statement.get_token_span(token)]) {
            (ParameterId::Weapon, [b'W', b'=', weapon @ ..]) => {
                let edit = edit::set_argument(statement, token, weapon);
                forms.push(LegacyForm::new(
                    "`W=` before a weapon",
                    "the weapon's name alone",
                    edit,
                    Applicability::Safe,
                ));
            }
            (ParameterId::Rotate, [b'R', speed @ ..]) if !speed.contains(&b'=') => {
                let edit = edit::set_argument(statement, token, [b"Rotate=", speed].concat());
                forms.push(LegacyForm::new("`R` before a number", "`Rotate=`", edit, Applicability::Safe));
            }
            _ => {}
        }
    }
    forms
}

/// Finds `BotsPerTeam`, `BarrierMakerS` and the short form of `NexusZone`.
fn find_legacy_statement(statement: &Statement) -> Option<LegacyForm> {
    if statement.is(Class::BotsPerTeam) {
        let edit = edit::remove_statement(statement);
        return Some(LegacyForm {
            description: "BotsPerTeam",
            replacement: None,
            edit,
            applicability: Applicability::Unsafe,
        });
    }
    if statement.is_short_nexus() {
        let edit = edit::replace_arguments_with_points(statement, &statement.points());
        let description = "a NexusZone with a centre and a size";
        return Some(LegacyForm::new(description, "a list of corners", edit, Applicability::Unsafe));
    }
    if !statement.is(Class::BarrierMakerS) {
        return None;
    }
    let ignored = statement.tokens().get(1)?;
    if *statement.get_token_text(ignored) == *b"D" && statement.find_argument(ParameterId::Destructible).is_none() {
        let edit = edit::set_keyword(statement, "PolyWall");
        let description = "`BarrierMakerS D`, which is not destructible,";
        return Some(LegacyForm::new(description, "`PolyWall D`", edit, Applicability::Unsafe));
    }
    let edit = Edit::replace(statement.keyword_span().cover(statement.get_token_span(ignored)), "PolyWall");
    Some(LegacyForm::new("BarrierMakerS", "PolyWall", edit, Applicability::safe_if(statement.id().is_none())))
}

fn check_format_version(context: &Context, level: &Level, sink: &mut FindingSink) {
    let taint = context.taint();
    let is_scale_known = level.scale_error.is_none()
        && !taint.is_class_tainted(Class::LevelFormat)
        && !taint.is_class_tainted(Class::GridSize);
    let has_format = level.iter_statements_of(Class::LevelFormat).len() > 0;
    let grid_size = level.iter_statements_of(Class::GridSize).next();
    if level.format != 1 || level.rules.line.is_none() || !is_scale_known || (has_format && grid_size.is_none()) {
        return;
    }
    let finding = sink.add_info(
        grid_size.map_or(get_level_span(level), |statement| statement.span()),
        format_args!("the level is in the old format, so every coordinate is multiplied by {}", level.scale),
    );
    // Rescaling a misparsed statement would scale the wrong values, and a script may use grid units.
    let has_misparsed_statement = level
        .iter_invalid_statements()
        .any(|(statement, _)| statement.is_misparsed() && statement.intended_directive().is_some());
    if has_misparsed_statement || level.find_script().is_some() {
        return;
    }
    // The upgrade must preserve what the game loads, so it uses the level without error recovery.
    finding.with_fix(Applicability::Unsafe, "Upgrade to LevelFormat 2", || {
        match context.document.map(LoadMode::Exact) {
            Map::Bitfighter(exact_level) => edit::upgrade_format(exact_level),
            _ => Vec::new(),
        }
    });
}
