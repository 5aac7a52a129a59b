//! Arguments, files and standard input.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{Folder, answer, assert_has, assert_refused, run, run_with_input, text};

const COLUMN: &str = "Rabbits – a count\r\nn,pairs\r\n0,0\r\n1,1\r\n2,1\r\n3,2\r\n4,3\r\n5,5\r\n";

#[test]
fn every_source_and_encoding_gives_the_same_rule() {
    let clean = answer("guess 0,1,1,2,3,5");
    assert_eq!(answer("guess 0 1 1 2 3 5"), clean);
    assert_eq!(answer("guess [0, 1, 1, 2, 3, 5]"), clean);

    let marked = format!("\u{feff}{COLUMN}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let windows_1252 = COLUMN.chars().map(|c| u8::try_from(c).unwrap_or(0x96)).collect();
    let folder = Folder::new();
    let encodings: [Vec<u8>; 5] = [
        COLUMN.into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        windows_1252,
    ];
    for bytes in encodings {
        let file = folder.file("terms", &bytes);
        assert_eq!(answer(&format!("guess {file}")), clean);
        assert_eq!(answer(&format!("show {file}"))["signature"], clean["signature"]);
        assert_eq!(run_with_input("guess - --format json", &bytes).json(0), clean);
    }
}

#[test]
fn a_value_may_begin_with_a_minus_sign() {
    assert_eq!(answer("guess -1 2 -4 8 --offset -3")["holds_from"], -2);
    assert_eq!(answer("guess -1,2,-4,8")["signature"], json!(["-2"]));
    assert_eq!(text("terms -x/(1-x) --count 3"), "0, -1, -1\n");
    assert_eq!(text("terms F(n) --from -2^3 --count 1"), "-21\n");
    assert_eq!(text("terms 1+7^(n+1) --from -1 --count 3 --mod 7"), "2, 1, 1\n");
    assert_eq!(answer("solo --steps -1,1 --target 3")["mean"], "12");
}

#[test]
fn the_offset_is_the_options_then_the_files() {
    let folder = Folder::new();
    let file = folder.file("b.txt", "# a(n) = 2^n, x\n3 8\n4 16\n5 32\n6 64\n");
    for command in ["guess", "show"] {
        assert_eq!(answer(&format!("{command} {file}"))["offset"], 3);
        assert_eq!(answer(&format!("{command} {file} --offset 1"))["offset"], 1);
    }
}

#[test]
fn several_columns_need_a_choice() {
    let folder = Folder::new();
    let file = folder.file("two.csv", "n,two,three\n1,2,3\n2,4,9\n3,8,27\n4,16,81\n");
    for command in ["guess", "show"] {
        assert_refused(&format!("{command} {file}"), &["two.csv", "--column"]);
        assert_eq!(answer(&format!("{command} {file} --column three"))["signature"], json!(["3"]));
    }
    assert_eq!(answer(&format!("hadamard {file} 5^n --column two"))["signature"], json!(["10"]));
}

#[test]
fn a_doubtful_reading_is_noted_beside_the_answer() {
    for command in ["guess", "show -"] {
        let clean = run_with_input(command, "2\n4\n8\n16").output(0);
        let noted = run_with_input(command, "one\n2\n4\n8\n16");
        assert_eq!((noted.status, noted.stdout), (0, clean));
        assert_eq!(noted.stderr, "note: line 1: `one` is read as a title, not as a term\n");
    }
}

#[test]
fn a_doubtful_reading_is_noted_when_no_rule_fits() {
    for command in ["guess", "show -", "terms -", "period - --mod 7", "hadamard - n"] {
        let noted = run_with_input(command, "one\n2\n3\n5\n7");
        assert_eq!(noted.status, 1, "{command}");
        assert_eq!(noted.stderr, "note: line 1: `one` is read as a title, not as a term\n");
    }
}

#[test]
fn a_file_may_hold_a_formula() {
    let folder = Folder::new();
    let file = folder.file("rule.txt", "a(n) = 2a(n-1),\na(0) = 3\n");
    assert_eq!(text(&format!("terms {file} --count 3")), "3, 6, 12\n");
}

#[test]
fn a_fault_is_shown_in_place() {
    assert!(run("show '2^n + G(n)'").refusal().contains("\n  2^n + G(n)\n        ^"));
    let long = format!("factor '{}x − y{}'", "x+".repeat(100), "+1".repeat(100));
    let refusal = run(&long).refusal();
    let lines: Vec<Vec<char>> = refusal.lines().map(|line| line.chars().collect()).collect();
    assert_eq!(lines[1][lines[2].len() - 1], 'y', "{refusal}");
    assert!(lines[1].len() < 90);
}

#[test]
fn bad_input_names_its_cause() {
    assert_refused("guess", &["no terms"]);
    assert_refused("guess 1,2,three,4", &["three"]);
    assert_refused("guess no-such-file.csv", &["no-such-file.csv", "cannot be read"]);
    assert_refused("show 1/x", &["pole"]);
    assert_refused("terms n --count 1/2", &["--count", "whole number"]);
    assert_refused("terms n --count -1", &["--count", "between 0 and"]);
    assert_refused("terms n --count 9^9^9", &["--count", "between 0 and"]);
    assert_refused("terms 9^9^9", &["input limit", "--no-limits"]);
    assert_refused("show 1,2,4,8 --offset 2^63-1", &["64 bits"]);
    assert_refused("guess 1,2,4,8 --offset 2^63-1 --mod 7", &["64 bits"]);
    assert_refused("terms n --threads 0", &["--threads"]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = Command::new(snapbox::cmd::cargo_bin!("cfinite"))
        .args(["terms", "n", "--count", "200000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut start = [0; 7];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(&start, b"0, 1, 2");
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_thread_count_changes_no_result() {
    let line = "race --steps 2,-1 --target 40";
    for threads in [1, 3] {
        assert_eq!(answer(&format!("{line} --threads {threads}")), answer(line));
    }
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&text(&format!("completions {shell}")), &["hadamard", "min-spare"]);
    }
}

#[test]
fn a_file_that_shadows_a_literal_is_noted() {
    let folder = Folder::new();
    let notes = |name: &str, content: &str, arguments: &[&str]| {
        folder.file(name, content);
        let mut command = Command::new(snapbox::cmd::cargo_bin!("cfinite"));
        let output = command.args(arguments).current_dir(folder.0.path()).output().unwrap();
        assert!(output.status.success(), "{arguments:?}");
        String::from_utf8(output.stderr).unwrap()
    };
    let solo = |name, law| notes(name, "1,1,-1\n", &["solo", "--steps", law, "--target", "3"]);
    assert_has(&solo("d6", "d6"), &["note:", "from the file d6"]);
    assert_eq!([solo("d6", "./d6"), solo("d6", " d6"), solo("law", "law")], ["", "", ""]);
    assert_has(&notes("F(n)", "2^n", &["terms", "F(n)"]), &["from the file F(n)"]);
    assert_eq!(notes("rule", "2^n", &["terms", "rule"]), "");
}

#[test]
fn bytes_that_are_not_utf8_never_merge_two_names() {
    let solo = |moves: &str| {
        let game = format!("start = 'a'\nends = ['pré']\n[moves]\n{moves}");
        let latin_1: Vec<u8> = game.chars().map(|c| u8::try_from(c).unwrap()).collect();
        run_with_input("solo --game - --format json", latin_1)
    };
    for moves in ["a = { 'prè' = 1 }", "a = { 'pré' = 0.5, 'prè' = 0.5 }\n'prè' = { a = 1 }"] {
        assert_has(&solo(moves).refusal(), &["two names", "not UTF-8", "line 4"]);
    }
    let opened = solo("a = { 'pré' = 1 } # è");
    assert_eq!(opened.status, 0);
    assert_has(&opened.stdout, &["\"pr\u{fffd}\":\"1\""]);
    assert_has(&opened.stderr, &["note: line 2", "not UTF-8"]);
}
