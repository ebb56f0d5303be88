//! Normalizes the request parameters that tower-lsp or lsp-types would reject or misread.

use lsp_types::ClientCapabilities;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// Returns the `params` to pass to the handler of `method`.
pub(super) fn normalize_params(method: &str, mut params: Value) -> Option<Value> {
    match method {
        "shutdown" => None,
        // The other members are unused, and an invalid one, such as an empty `rootUri`, would fail the request.
        "initialize" => Some(json!({
            "capabilities": normalize_capabilities(params.get_mut("capabilities").map(Value::take).unwrap_or_default()),
            "initializationOptions": params.get("initializationOptions"),
        })),
        _ if params.is_null() => Some(json!({})),
        _ => {
            clamp_positions(&mut params);
            Some(params)
        }
    }
}

/// Clamps each `line` and `character` to `u32`. Otherwise a change with a column of -1 would be dropped silently,
/// and the server's text would diverge from the editor's.
fn clamp_positions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(clamp_positions),
        Value::Object(members) => {
            for (key, member) in members {
                match member.as_f64() {
                    Some(number) if key == "line" || key == "character" => *member = (number as u32).into(),
                    _ => clamp_positions(member),
                }
            }
        }
        _ => {}
    }
}

/// Converts `capabilities` to a value that decodes as [`ClientCapabilities`].
fn normalize_capabilities(mut capabilities: Value) -> Value {
    // lsp-types misspells `workspace.diagnostics`.
    if let Some(workspace) = find_object(&mut capabilities, "/workspace")
        && let Some(diagnostics) = workspace.remove("diagnostics")
    {
        workspace.insert("diagnostic".into(), diagnostics);
    }
    // lsp-types has `relatedInformation` only for pushed diagnostics.
    if capabilities["textDocument"]["diagnostic"]["relatedInformation"] == true {
        capabilities["textDocument"]["publishDiagnostics"] = json!({ "relatedInformation": true });
    }
    // The protocol allows an object for `range`, but lsp-types does not.
    if let Some(range @ Value::Object(_)) = capabilities.pointer_mut("/textDocument/semanticTokens/requests/range") {
        *range = true.into();
    }
    // lsp-types requires these lists, which the server does not use.
    if let Some(literal_support) = find_object(&mut capabilities, "/textDocument/codeAction/codeActionLiteralSupport") {
        literal_support.insert("codeActionKind".into(), json!({ "valueSet": [] }));
    }
    if let Some(tokens) = find_object(&mut capabilities, "/textDocument/semanticTokens") {
        for key in ["tokenTypes", "tokenModifiers", "formats"] {
            tokens.insert(key.into(), json!([]));
        }
    }
    if is_decodable(&capabilities) { capabilities } else { remove_undecodable_capabilities(capabilities) }
}

/// Keeps the members of each section that decode, so that one invalid capability does not fail `initialize`.
fn remove_undecodable_capabilities(capabilities: Value) -> Value {
    let Value::Object(mut sections) = capabilities else { return json!({}) };
    sections.retain(|section_name, section| {
        let Value::Object(members) = section else { return false };
        members.retain(|name, member| is_decodable(&json!({ section_name: { name: member } })));
        true
    });
    sections.into()
}

fn is_decodable(capabilities: &Value) -> bool {
    ClientCapabilities::deserialize(capabilities).is_ok()
}

fn find_object<'a>(value: &'a mut Value, pointer: &str) -> Option<&'a mut Map<String, Value>> {
    value.pointer_mut(pointer)?.as_object_mut()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invalid_capability_does_not_affect_the_others() {
        let capabilities = json!({
            "window": 7,
            "workspace": { "workspaceEdit": { "failureHandling": "unknown" }, "diagnostics": { "refreshSupport": true } },
        });
        let expected = json!({ "workspace": { "diagnostic": { "refreshSupport": true } } });
        assert_eq!(normalize_capabilities(capabilities), expected);
    }
}
