//! The commands of each release's manual keep their exit statuses and their JSON.
//!
//! The files in tests/released were written by those releases, and are never edited.

use std::path::Path;

use serde_json::Value;

use crate::run;

/// Keys that must stay, with values of the same type, but whose wording or method may change.
const FREE_KEYS: [&str; 6] =
    ["closed_form", "formula", "detail", "methods", "order_bound", "cases_checked"];

/// The first place at which `now` no longer holds what was `released`. New keys are no break.
fn first_break(released: &Value, now: &Value) -> Option<String> {
    let below = |place: &str, old: &Value, new: Option<&Value>| {
        let Some(new) = new else { return Some(format!("{place} is gone")) };
        let same_type = std::mem::discriminant(old) == std::mem::discriminant(new);
        let fault = first_break(old, new).filter(|_| !(same_type && FREE_KEYS.contains(&place)));
        fault.map(|fault| format!("{place}: {fault}"))
    };
    match (released, now) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().find_map(|(key, value)| below(key, value, new.get(key)))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).find_map(|(old, new)| first_break(old, new))
        }
        _ => (released != now).then(|| format!("{released} became {now}")),
    }
}

#[test]
fn the_commands_of_0_1_0_keep_their_statuses_and_json() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let mut breaks = Vec::new();
    for row in include_str!("../released/0.1.0.jsonl").lines() {
        let row: Value = serde_json::from_str(row).unwrap();
        let line = row["run"].as_str().unwrap();
        let line = line.replace("--game ", &format!("--game '{}'/", folder.display()));
        let status = run(&line).status;
        if row["status"] != status {
            breaks.push(format!("{line}: the status became {status}"));
        } else if let Some(released) = row.get("json") {
            let plain = line.split(" --format ").next().unwrap();
            let now = serde_json::from_str(&run(&format!("{plain} --format json")).stdout).unwrap();
            breaks.extend(first_break(released, &now).map(|fault| format!("{line}: {fault}")));
        }
    }
    assert!(breaks.is_empty(), "{breaks:#?}");
}

#[test]
fn a_lost_key_or_a_changed_value_is_a_break() {
    let released = serde_json::json!({"mean": "2", "check": {"methods": ["a"]}});
    let verdict = |now: &str| first_break(&released, &serde_json::from_str(now).unwrap());
    assert_eq!(verdict(r#"{"mean": "2", "new": 1, "check": {"methods": ["b", "c"]}}"#), None);
    assert!(verdict(r#"{"mean": "3", "check": {"methods": ["a"]}}"#).is_some());
    assert!(verdict(r#"{"mean": "2", "check": {"methods": "a"}}"#).is_some());
    assert!(verdict(r#"{"mean": "2", "check": {}}"#).is_some());
}
