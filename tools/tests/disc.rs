//! `disc list`, `disc add` and `disc extract`.

use crate::desk::*;

/// The message of a `disc add` that must be refused and leave the image as it was.
fn refused_add(desk: &Desk, image: &str, arguments: &str) -> String {
    let before = desk.read(image);
    let message = desk.refusal(&format!("disc add --source tiny {image} {arguments}"));
    assert!(desk.read(image) == before, "{image} was changed");
    message
}

fn add(desk: &Desk, image: &str, arguments: &str) -> String {
    desk.run(&format!("disc add --source tiny {image} {arguments}"))
}

#[test]
fn patterns_come_back_with_their_cells_rule_and_colours() {
    let desk = Desk::with_discs();
    desk.write("high.rle", HIGHLIFE);
    desk.write("duel.rle", DUEL);
    for image in IMAGES {
        assert_eq!(
            add(&desk, image, "glider.rle"),
            "Added glider.rle as P.GLIDER\n"
        );
        add(&desk, image, "high.rle duel.rle");
        assert_has(
            &desk.run(&format!("disc list {image}")),
            "pattern 4x1, population 4, B3/S23, two colours",
        );
        desk.run(&format!(
            "disc extract {image} glider P.HIGH p.duel --out back --force"
        ));
        assert_eq!(desk.list("back"), ["DUEL.rle", "GLIDER.rle", "HIGH.rle"]);
        for (name, pattern) in [("GLIDER", GLIDER), ("HIGH", HIGHLIFE), ("DUEL", DUEL)] {
            assert_eq!(
                desk.text(&format!("back/{name}.rle")),
                format!("#N {name}\n{pattern}")
            );
        }
    }
}

#[test]
fn extract_writes_each_format() {
    let desk = Desk::with_discs();
    add(&desk, "out/life.d64", "glider.rle");
    for (format, file, start) in [
        ("lif", "GLIDER.lif", "#Life 1.05"),
        ("life106", "GLIDER.lif", "#Life 1.06"),
        ("cells", "GLIDER.cells", "!Name: GLIDER"),
        ("raw", "P.GLIDER.prg", "\x000LIFE"),
    ] {
        desk.run(&format!(
            "disc extract out/life.d64 glider --format {format} --out {format}"
        ));
        assert!(
            desk.read(&format!("{format}/{file}"))
                .starts_with(start.as_bytes()),
            "{format}"
        );
        add(&desk, "out/life.ssd", &format!("{format}/{file} --force"));
        assert_has(
            &desk.run("disc list out/life.ssd"),
            "pattern 3x3, population 5",
        );
    }
}

#[test]
fn names_are_made_typeable_and_short() {
    let desk = Desk::with_discs();
    for (file, on_bbc, on_c64) in [
        ("gosper_glider_gun.rle", "GOSPERG", "GOSPERGLIDERGU"),
        ("r-pentomino.LIF.gz", "RPENTOM", "R-PENTOMINO"),
        ("breeder-no-12.rle", "BREED12", "BREEDER-NO-12"),
        ("Bill's,#1.txt", "BILLS-1", "BILLS-1"),
        ("p.rle", "P", "P"),
        ("P.MINE", "MINE", "MINE"),
        ("планер.rle", "PATTERN", "PATTERN"),
    ] {
        desk.write(file, GLIDER);
        assert_has(
            &add(&desk, "out/life.ssd", file),
            &format!(" as P.{on_bbc}\n"),
        );
        assert_has(
            &add(&desk, "out/life.d64", file),
            &format!(" as P.{on_c64}\n"),
        );
    }
    assert_has(
        &add(&desk, "out/life.ssd", "glider.rle --name p.my-own"),
        " as P.MY-OWN\n",
    );
    for name in ["EIGHT-88", "A*", "P."] {
        let message = refused_add(&desk, "out/life.ssd", &format!("glider.rle --name {name}"));
        assert_has(&message, "use 1 to 7 letters, digits and hyphens");
    }
    assert_has(
        &refused_add(&desk, "out/life.ssd", "p.rle glider.rle --name A"),
        "one at a time",
    );
}

#[test]
fn standard_input_goes_by_the_patterns_own_name() {
    let desk = Desk::with_discs();
    let mut command = desk.command("disc add --source tiny out/life.d81 -");
    command.write_stdin(format!("#N Little ship\n{GLIDER}"));
    command
        .assert()
        .success()
        .stdout("Added - as P.LITTLE-SHIP\n");
}

#[test]
fn an_empty_pattern_is_added_with_a_warning() {
    let desk = Desk::with_discs();
    desk.write("empty.rle", "x = 0, y = 0\n!\n");
    let result = desk
        .command("disc add --source tiny out/life.ssd empty.rle")
        .assert()
        .success();
    assert!(
        result
            .get_output()
            .stderr
            .starts_with(b"warning: empty.rle: ")
    );
    assert_has(
        &desk.run("disc list out/life.ssd"),
        "pattern 0x0, population 0",
    );
}

#[test]
fn add_replaces_only_by_force_and_adds_all_or_nothing() {
    let desk = Desk::with_discs();
    desk.write("new/glider.rle", HIGHLIFE);
    desk.write("fine.rle", GLIDER);
    desk.write("huge.rle", corners(321, 2));
    for image in IMAGES {
        add(&desk, image, "glider.rle");
        assert_has(
            &refused_add(&desk, image, "fine.rle new/glider.rle"),
            "already a file P.GLIDER on the disc; --force",
        );
        assert_has(
            &refused_add(&desk, image, "glider.rle new/glider.rle --force"),
            "glider.rle would also be called P.GLIDER",
        );
        assert_has(
            &refused_add(&desk, image, "fine.rle huge.rle"),
            "huge.rle: the pattern is 321x2 cells",
        );
        add(&desk, image, "new/glider.rle --force");
        let catalogue = desk.run(&format!("disc list {image}"));
        assert!(
            catalogue.contains("B36/S23") && !catalogue.contains("B3/S23"),
            "{catalogue}"
        );
    }
}

#[test]
fn a_full_disc_is_left_as_it_was() {
    let desk = Desk::new();
    // A DFS disc that is all catalogue.
    let mut image = [0; 512];
    image[0x107] = 2;
    desk.write("full.ssd", image);
    assert_has(
        &refused_add(&desk, "full.ssd", "glider.rle"),
        "cannot add glider.rle to full.ssd: the disc is full",
    );
}

#[test]
fn truncated_and_foreign_images_are_refused_by_every_command() {
    let desk = Desk::with_discs();
    desk.write("cut.ssd", &desk.read("out/life.ssd")[..2000]);
    desk.write("cut.d64", &desk.read("out/life.d64")[..100_000]);
    desk.write("stub.d81", &desk.read("out/life.d81")[..100_000]);
    desk.write("both.dsd", desk.read("out/life.ssd"));
    desk.write("vast.ssd", vec![0; 2 << 20]);
    for (image, fault) in [
        ("cut.ssd", "the image is truncated: it has 2000 bytes"),
        (
            "cut.d64",
            "the image is truncated: it has 100000 bytes and needs 174848",
        ),
        ("stub.d81", "or it is a truncated one"),
        ("glider.rle", "this is not a .ssd, .d64 or .d81 disc image"),
        ("both.dsd", "double-sided DFS images are not supported"),
        ("vast.ssd", "larger than the limit"),
    ] {
        for message in [
            refused_add(&desk, image, "glider.rle"),
            desk.refusal(&format!("disc list {image}")),
            desk.refusal(&format!("disc extract {image} --out rescued")),
        ] {
            assert_has(&message, image);
            assert_has(&message, fault);
        }
    }
}

#[test]
fn a_looping_file_is_reported_and_the_others_rescued() {
    let desk = Desk::with_discs();
    // MENU is the first file, in the one sector 17/0.
    desk.patch("out/life.d64", &[0, 5, 0x01, 0x08, 0x60], &[17, 0]);
    let fault = "the sector chain of MENU loops back to track 17 sector 0";
    assert_has(&refused_add(&desk, "out/life.d64", "glider.rle"), fault);
    assert_has(&desk.refusal("disc list out/life.d64"), fault);
    assert_has(
        &desk.refusal("disc extract out/life.d64 --out rescued"),
        fault,
    );
    assert_eq!(
        desk.list("rescued"),
        ["DUEL.prg", "PLAIN.prg", "RULES.prg", "ZOO.prg"]
    );
}

#[test]
fn a_damaged_pattern_can_still_be_copied_raw() {
    let desk = Desk::with_discs();
    add(&desk, "out/life.ssd", "glider.rle");
    desk.run("disc extract out/life.ssd glider --format raw");
    let mut saved = desk.read("P.GLIDER");
    saved[26] ^= 1;
    let mut image = desk.read("out/life.ssd");
    let at = image
        .chunks(256)
        .rposition(|sector| sector.starts_with(b"LIFE"))
        .unwrap()
        * 256;
    image[at..][..saved.len()].copy_from_slice(&saved);
    desk.write("out/life.ssd", image);

    assert_has(&desk.run("disc list out/life.ssd"), "its checksum is wrong");
    assert_has(
        &desk.refusal("disc extract out/life.ssd glider"),
        "its checksum is wrong; --format raw",
    );
    desk.run("disc extract out/life.ssd glider --format raw --force");
    assert_eq!(desk.read("P.GLIDER"), saved);
}

#[test]
fn extract_replaces_only_by_force() {
    let desk = Desk::with_discs();
    desk.write("files/ZOO.prg", "mine");
    assert_has(
        &desk.refusal("disc extract out/life.d64 --out files"),
        "files/ZOO.prg already exists; --force",
    );
    assert_eq!(desk.list("files"), ["ZOO.prg"]);
    assert_eq!(desk.text("files/ZOO.prg"), "mine");
    desk.run("disc extract out/life.d64 --out files --force");
    assert_ne!(desk.read("files/ZOO.prg"), b"mine");
    assert_has(
        &desk.refusal("disc extract out/life.d64 nothing"),
        "there is no file nothing on the disc",
    );
}

#[test]
fn names_from_a_disc_cannot_leave_the_folder_or_drive_the_terminal() {
    let desk = Desk::with_discs();
    desk.patch("out/life.d64", b"PLAIN", b"../../X");
    desk.patch("out/life.d64", b"DUEL", b"\x1b[2J");
    desk.patch("out/life.d64", b"RULES", b"MENU\xA0");
    let output =
        desk.run("disc extract out/life.d64 --out a/b/c") + &desk.run("disc list out/life.d64");
    assert!(!output.contains('\x1b'));
    assert_eq!(
        (desk.list("a"), desk.list("a/b")),
        (vec!["b".into()], vec!["c".into()])
    );
    assert_eq!(
        desk.list("a/b/c"),
        [
            "MENU.prg",
            "MENU~2.prg",
            "ZOO.prg",
            "_._.._X.prg",
            "__2J.prg"
        ]
    );
}

#[cfg(unix)]
#[test]
fn extract_does_not_follow_a_link_out_of_the_folder() {
    let desk = Desk::with_discs();
    std::fs::create_dir(desk.path("files")).unwrap();
    std::os::unix::fs::symlink(desk.path("glider.rle"), desk.path("files/ZOO")).unwrap();
    assert_has(
        &desk.refusal("disc extract out/life.ssd zoo --out files"),
        "already exists",
    );
    desk.run("disc extract out/life.ssd zoo --out files --force");
    assert_eq!(desk.text("glider.rle"), GLIDER);
    assert!(!desk.path("files/ZOO").is_symlink());
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_where_the_shell_does_not() {
    let desk = Desk::with_discs();
    desk.write("high.rle", HIGHLIFE);
    assert_eq!(
        add(&desk, "out/life.ssd", "*.rle"),
        "Added glider.rle as P.GLIDER\nAdded high.rle as P.HIGH\n"
    );
}
