//! `pattern info` and `pattern convert`.

use assert_cmd::Command;
use std::fs;
use std::path::Path;

const GLIDER: &str = "#N Glider\n#O Richard K. Guy\nx = 3, y = 3\nbo$2bo$3o!\n";

/// Runs `life6502 pattern ...` in `folder`, and returns its status, output and messages.
fn pattern(folder: &Path, args: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life6502"));
    command
        .current_dir(folder)
        .arg("pattern")
        .args(args.split(' '));
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn piped(args: &str, input: &str) -> (i32, String, String) {
    pattern(tempfile::tempdir().unwrap().path(), args, input)
}

#[test]
fn info_describes_and_draws_a_pattern() {
    let expected = "Name:       Glider\nAuthor:     Richard K. Guy\nRule:       B3/S23\nSize:       3x3\nPopulation: 5\n\n.O.\n..O\nOOO\n";
    assert_eq!(piped("info -", GLIDER), (0, expected.into(), String::new()));
}

#[test]
fn info_shrinks_a_large_picture() {
    let (_, output, _) = piped("info -", "o999$999bo!");
    assert!(
        output.ends_with("O\n(each character stands for 28x28 cells)\n"),
        "{output}"
    );
}

#[test]
fn json_goes_to_standard_output_and_warnings_do_not_spoil_it() {
    let (status, output, messages) = piped(
        "info --json -",
        "x = 9, y = 9, rule = Immigration:T9,9\n2AB!",
    );
    let info: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!(status, 0);
    assert_eq!(
        [
            &info["width"],
            &info["height"],
            &info["population"],
            &info["colonies"]["X"]
        ],
        [3, 1, 3, 1]
    );
    assert_eq!(info["rule"], "B3/S23");
    assert!(messages.starts_with("warning: standard input: the pattern was made for a torus"));
}

#[test]
fn convert_goes_by_the_extension_unless_told() {
    let folder = tempfile::tempdir().unwrap();
    for (name, options, start) in [
        ("a.rle", "", &b"#N Glider"[..]),
        ("A.LIF", "", b"#Life 1.05"),
        ("b.lif", " --format life106", b"#Life 1.06"),
        ("c.txt", " --format LIF", b"#Life 1.05"),
        ("a.cells", "", b"!Name: Glider"),
        ("a.png", "", b"\x89PNG"),
    ] {
        assert_eq!(
            pattern(folder.path(), &format!("convert - {name}{options}"), GLIDER).0,
            0
        );
        assert!(
            fs::read(folder.path().join(name))
                .unwrap()
                .starts_with(start),
            "{name}"
        );
    }
    let (_, output, _) = pattern(folder.path(), "convert b.lif -", "");
    assert_eq!(output, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
}

#[test]
fn convert_warns_when_a_colour_is_lost() {
    let (status, _, messages) = piped("convert - out.lif", "OX");
    assert!(
        status == 0 && messages.contains("the two colonies are merged"),
        "{messages}"
    );
}

#[test]
fn a_failure_names_the_file_and_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\n?").unwrap();
    fs::write(folder.path().join("old.rle"), GLIDER).unwrap();
    for (args, expected) in [
        ("convert bad.rle old.rle", "error: bad.rle: line 2: "),
        (
            "convert missing.rle old.rle",
            "error: missing.rle: cannot read it: ",
        ),
        (
            "convert old.rle new.doc",
            "error: new.doc: the name does not tell the format",
        ),
        (
            "convert old.rle nowhere/new.rle",
            "error: cannot write nowhere/new.rle: ",
        ),
    ] {
        let (status, output, messages) = pattern(folder.path(), args, "");
        assert!(
            status == 2 && output.is_empty() && messages.starts_with(expected),
            "{messages}"
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("old.rle")).unwrap(),
        GLIDER
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
