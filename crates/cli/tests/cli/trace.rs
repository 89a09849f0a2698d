//! `queens trace`. What the page does in a browser is tested in `browser/`.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_refused, queens, stdout};

fn json(arguments: &str) -> Value {
    serde_json::from_str(&stdout(&format!("trace {arguments} --format json"))).unwrap()
}

fn events(trace: &Value, event: &str) -> usize {
    trace["steps"].as_array().unwrap().iter().filter(|step| step["event"] == event).count()
}

#[test]
fn json_has_the_textbook_counts() {
    let counts = |trace: &Value| ["place", "remove", "skip", "reject", "solution"].map(|event| events(trace, event));
    assert_eq!(counts(&json("3 --strategy naive")), [39, 39, 0, 27, 0]);
    assert_eq!(counts(&json("4 --strategy bitmask")), [16, 16, 0, 0, 2]);
    assert_eq!(counts(&json("3 --strategy naive --piece rook")), [39, 39, 0, 21, 6]);
    let default = json("4");
    assert_eq!((&default["n"], &default["strategy"]), (&4.into(), &"hashset".into()));
    assert_eq!(counts(&default), [16, 16, 44, 0, 2]);
}

#[test]
fn json_has_the_puzzle_and_the_events_of_each_kind_of_search() {
    let links = json("8 --given b4 --given d5 --blocked 0,0 --strategy links");
    assert_eq!((&links["given"], &links["blocked"]), (&json!([[3, 3], [4, 1]]), &json!([[0, 0]])));
    assert_eq!(links["steps"][0], json!({"event": "choose", "row": 3, "col": null, "free": 1}));
    assert_eq!(events(&links, "solution"), 2);

    let mut columns = [0; 8].map(Value::from);
    let repair = json("8 --strategy repair --seed 3");
    for step in repair["steps"].as_array().unwrap().iter().filter(|step| step["event"] != "restart") {
        let column = &mut columns[step["row"].as_u64().unwrap() as usize];
        assert!(step["event"] != "move" || step["from"] == *column);
        *column = step["col"].clone();
    }
    assert!(events(&repair, "move") > 0);
    assert_eq!(repair["steps"].as_array().unwrap().last().unwrap()["columns"], json!(columns));
    assert_ne!(repair, json("8 --strategy repair --seed 4"));
}

#[test]
fn a_page_opens_on_what_was_asked_for_at_any_size() {
    for (arguments, opening) in [
        ("6", "n=6&piece=queen&surface=plane&strategy=naive&seed=0&given=&blocked="),
        ("12", "n=12&piece=queen&surface=plane&strategy=bitmask&seed=0&given=&blocked="),
        ("32 --strategy naive --piece rook", "n=32&piece=rook&surface=plane&strategy=naive&seed=0&given=&blocked="),
        (
            "8 --strategy repair --seed 7 --given b4 --given d5 --blocked 0,0",
            "n=8&piece=queen&surface=plane&strategy=repair&seed=7&given=3,3+4,1&blocked=0,0",
        ),
    ] {
        let page = stdout(&format!("trace {arguments}"));
        assert!(page.contains(&format!("data-opening=\"{}\"", opening.replace('&', "&#38;"))), "{arguments}");
        assert!(page.len() < 1_500_000);
    }
}

#[test]
fn long_json_is_refused_with_the_largest_size_that_fits() {
    assert_refused(&mut queens("trace 32 --strategy naive --format json"), "the largest size that fits is 6");
    assert_refused(&mut queens("trace 10 --format json"), "the largest size that fits is 9");
    assert_refused(&mut queens("trace 9 --piece rook --format json"), "the largest size that fits is 7");
    assert_refused(&mut queens("trace 20 --given 0,0 --format json"), "on this puzzle passes a trace's limit");
    assert_refused(&mut queens("trace 33"), "the most is 32");
    assert_refused(queens("trace --puzzle -").write_stdin("letting n = 33\nletting init = []\n"), "the most is 32");
    assert_refused(&mut queens("trace -1"), "at least 0");
}

#[test]
fn a_strategy_that_cannot_show_this_search_is_refused() {
    let abouts = queens::strategies().iter().map(|strategy| strategy.about());
    for about in abouts.filter(|about| !about.can(queens::Ability::Steps)) {
        assert_refused(&mut queens(&format!("trace 4 --strategy {}", about.name)), "row-by-row");
    }
    assert_refused(&mut queens("trace 4 --strategy links --piece rook"), "cannot place rooks");
    assert_refused(&mut queens("trace 4 --strategy guess"), "hashset");
}

#[test]
fn out_replaces_a_file_only_when_the_trace_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    let old = stdout("trace 1 --format json");
    fs::write(&file, &old).unwrap();
    assert_refused(queens("trace 20 --format json --out").arg(&file), "largest size");
    assert_eq!(fs::read_to_string(&file).unwrap(), old);
    queens("trace 4 --out").arg(&file).assert().success().stdout("");
    assert_eq!(fs::read_to_string(&file).unwrap(), stdout("trace 4"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn out_never_replaces_its_input_or_a_file_of_another_kind() {
    let folder = tempfile::tempdir().unwrap();
    for (text, arguments) in [
        (".Q..\n....\n....\n....\n", "--puzzle old"),
        (crate::merge::SAMPLES[0], "4"),
        ("<!DOCTYPE html>\n<title>My notes</title>", "4"),
        (r#"{"version":1,"name":"mine"}"#, "4 --format json"),
    ] {
        fs::write(folder.path().join("old"), text).unwrap();
        assert_refused(queens(&format!("trace {arguments} --out old")).current_dir(&folder), "would be lost");
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), text);
    }
}

#[test]
fn the_name_of_the_file_chooses_the_format_unless_one_is_given() {
    let folder = tempfile::tempdir().unwrap();
    for (option, format) in [("", "json"), ("--format html", "html")] {
        queens(&format!("trace 2 --out steps.json {option}")).current_dir(&folder).assert().success();
        let written = fs::read_to_string(folder.path().join("steps.json")).unwrap();
        assert_eq!(written, stdout(&format!("trace 2 --format {format}")));
    }
}

#[test]
fn out_is_tested_before_the_search() {
    // The search would be refused too, but for another cause.
    let folder = tempfile::tempdir().unwrap();
    assert_refused(
        queens("trace 20 --format json --out").arg(folder.path().join("missing/page.html")),
        "folder does not exist",
    );
    assert_refused(queens("trace 20 --format json --out").arg(folder.path()), "cannot write to");
    assert_refused(queens("trace 20 --format json --out missing/").current_dir(&folder), "names a folder");
}

#[cfg(unix)]
#[test]
fn out_adds_to_a_redirected_stdout_and_does_not_replace_it() {
    for name in ["/dev/stdout", "-"] {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        fs::write(&log, "before\n").unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_queens"));
        command.args(["trace", "1", "--out", name]).stdout(fs::File::options().append(true).open(&log).unwrap());
        assert!(command.current_dir(&folder).status().unwrap().success());
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("before\n{}", stdout("trace 1")));
    }
}

#[cfg(unix)]
#[test]
fn out_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [plain, page, link] = ["plain", "page.html", "link.html"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    queens("trace 1 --out").arg(&page).assert().success();
    assert_eq!(mode(&page), mode(&plain));

    fs::set_permissions(&page, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&page, &link).unwrap();
    queens("trace 2 --out").arg(&link).assert().success();
    assert!(link.is_symlink());
    assert_eq!((mode(&page), fs::read_to_string(&page).unwrap()), (0o640, stdout("trace 2")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for format in ["html", "json"] {
        assert_refused(&mut queens(&format!("trace 1 --format {format} --out /dev/full")), "No space left");
    }
}

#[test]
fn json_has_the_torus_and_amazons_with_their_published_counts() {
    let torus = json("7 --surface torus");
    assert_eq!((&torus["surface"], events(&torus, "solution")), (&json!("torus"), 28));
    let amazons = json("10 --piece amazon --strategy bitmask");
    assert_eq!((&amazons["piece"], amazons.get("surface"), events(&amazons, "solution")), (&json!("amazon"), None, 4));
}
