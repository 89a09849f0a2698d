//! The tables and their folder.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use queens_board::Surface;
use queens_pawns::table::{Folder, Table};
use queens_run::{Control, Progress};

fn save(folder: &Path, size: usize, surfaces: &[Surface], patience: Duration) -> (String, String) {
    let table = Table::compute(size, surfaces, patience, &Control::new()).unwrap();
    let markdown = Folder::prepare(folder).unwrap().write(&table, false).unwrap();
    (fs::read_to_string(markdown).unwrap(), fs::read_to_string(folder.join("pawns.csv")).unwrap())
}

#[test]
fn the_csv_keeps_its_format() {
    let (markdown, csv) = save(tempfile::tempdir().unwrap().path(), 4, Surface::ALL, Duration::MAX);
    assert_eq!(csv, include_str!("table-v1.csv"));
    assert!(markdown.contains("| 4×4 | 4 | 0 | 0 | met | 2 | 1 |"), "{markdown}");
    assert!(markdown.contains("| 2×2 | 1 | 0 | – | impossible | 4 | 1 |"), "{markdown}");
    assert!(markdown.contains("| 3×3 | 2 | 3: 1, 4: 5 |"), "{markdown}");
}

#[test]
fn sheets_are_labelled_and_blank_cells_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    let (markdown, _) = save(folder.path(), 3, Surface::ALL, Duration::MAX);
    assert!(markdown.contains("| 1×1 | 1 |  |") && markdown.contains("blank where pawns make room for no more"));
    assert!(markdown.contains("| **3** |  |  | 1/0 |") && markdown.contains("below the diagonal are blank"));
    let sheet = fs::read_to_string(folder.path().join("mobius.svg")).unwrap();
    assert!(!sheet.contains("not proved"));
    for label in ["The most queens and their fewest pawns", "3×3 Möbius strip", "3 queens, 3 pawns"] {
        assert!(sheet.contains(&format!(">{label}</text>")), "{label}");
    }
}

#[test]
fn with_no_time_the_table_gives_bounds_and_still_marks_what_is_beaten() {
    let folder = tempfile::tempdir().unwrap();
    let (markdown, csv) = save(folder.path(), 10, &[Surface::Plane], Duration::ZERO);
    assert!(markdown.contains("| 4×10 | 10 | 6 | 7 | **beaten** | ? | ? |"), "{markdown}");
    assert!(csv.contains("\nplane,10,10,25,true,22,15,false,,,22,open\n"), "{csv}");
    assert!(folder.path().join("beaten.svg").exists());
    assert!(fs::read_to_string(folder.path().join("plane.svg")).unwrap().contains("not proved fewest"));

    save(folder.path(), 2, &[Surface::Torus], Duration::MAX);
    let mut names: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["README.md", "pawns.csv", "torus.svg"], "the earlier table's drawings are gone");
}

#[test]
fn a_stopped_table_ends_at_the_last_whole_size() {
    let stop = AtomicBool::new(false);
    let listen = |entry: Progress| stop.store(format!("{entry:?}").contains("4×4"), Ordering::Relaxed);
    let table = Table::compute(6, Surface::ALL, Duration::MAX, &Control::new().with_stop(&stop).with_progress(&listen))
        .unwrap();
    assert_eq!((table.size(), table.unfinished()), (3, 0));
}

#[test]
fn a_users_own_file_of_the_same_name_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), 2, &[Surface::Plane], Duration::MAX);
    for name in ["README.md", "pawns.csv", "torus.svg", "beaten.svg"] {
        fs::write(folder.path().join(name), "mine").unwrap();
        let refusal = Folder::prepare(folder.path()).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{name} is not from an earlier run")), "{refusal}");
        fs::remove_file(folder.path().join(name)).unwrap();
    }
}

#[test]
fn an_interrupted_table_leaves_the_earlier_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (earlier, _) = save(folder.path(), 3, Surface::ALL, Duration::MAX);
    let table = Table::compute(1, Surface::ALL, Duration::MAX, &Control::new()).unwrap();
    let markdown = Folder::prepare(folder.path()).unwrap().write(&table, true).unwrap();
    assert_eq!(markdown, folder.path().join("interrupted/README.md"));
    assert!(fs::read_to_string(markdown).unwrap().contains("up to 1×1"));
    assert_eq!(fs::read_to_string(folder.path().join("README.md")).unwrap(), earlier);
}
