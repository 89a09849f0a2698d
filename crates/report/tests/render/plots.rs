//! What the plots draw.

use std::collections::HashSet;

use super::{FULL, SAMPLE, edited, file, render, rows};

/// The entry of a plot's legend that ends with this name: its line's colour and dashes.
fn look<'a>(plot: &'a str, name: &str) -> &'a str {
    let legend = plot.split_once("class=\"legend\"").unwrap().1;
    let entry = legend.split_once(&format!(">{name}</text>")).unwrap().0.rsplit_once("<path ").unwrap().1;
    entry.split_once(" stroke=").unwrap().1.split_once("/>").unwrap().0
}

#[test]
fn a_solver_keeps_its_colour_whichever_others_run() {
    let fewer = edited(SAMPLE, |stored| {
        stored["solvers"].as_array_mut().unwrap().drain(..2);
        rows(stored).retain(|row| row["strategy"] != "naive" && row["strategy"] != "hashset");
    });
    let [all, fewer] = [SAMPLE, &fewer].map(|json| file(render(json), "time.svg"));
    for name in ["bitmask", "split", "student (wrong)"] {
        assert_eq!(look(&all, name), look(&fewer, name), "{name}");
    }
    assert_eq!(look(&all, "bitmask"), look(&file(render(FULL), "first-time.svg"), "bitmask"));
}

#[test]
fn every_series_has_a_marker_of_its_own_for_paper_without_colour() {
    let folder = render(FULL);
    for name in ["time.svg", "first-time.svg"] {
        let plot = file(&folder, name);
        let legend = plot.split_once("class=\"legend\"").unwrap().1.split_once("</g>").unwrap().0;
        let shape = |polygon: &str| {
            let (class, points) = polygon.split_once(" points=\"").unwrap();
            let numbers: Vec<f64> = points.split([',', ' ', '"']).map_while(|number| number.parse().ok()).collect();
            let steps = numbers.windows(3).map(|three| (three[2] - three[0]).round() as i32);
            (class.to_owned(), steps.collect::<Vec<_>>())
        };
        let shapes: Vec<_> = legend.split("<polygon").skip(1).map(shape).collect();
        assert!(shapes.len() >= 5 && shapes.iter().collect::<HashSet<_>>().len() == shapes.len(), "{name}");
    }
}

#[test]
fn two_long_names_stay_distinct() {
    let [one, other] = ["a", "b"].map(|end| format!("{} {end}", "a solver with a very long name".repeat(3)));
    let json = SAMPLE.replace("\"hashset\"", &format!("{one:?}")).replace("\"bitmask\"", &format!("{other:?}"));
    let plot = file(render(&json), "nodes.svg");
    let legend = plot.split_once("class=\"legend\"").unwrap().1.split_once("</g>").unwrap().0;
    let lines: Vec<&str> = legend.split("</text>").filter_map(|text| Some(text.rsplit_once('>')?.1)).collect();
    assert!([one, other].iter().all(|name| lines.join(" ").contains(name)), "{lines:?}");
}

#[test]
fn a_line_is_broken_where_a_value_is_missing() {
    let stretches = |json: &str| {
        let plot = file(render(json), "time.svg");
        let lines =
            plot.split("<path d=\"M ").skip(1).filter(|path| path.split("/>").next().unwrap().contains("#009e73"));
        lines.map(|path| path.split('"').next().unwrap().matches('L').count()).collect::<Vec<_>>()
    };
    assert_eq!(stretches(SAMPLE), [6]);
    let gap = edited(SAMPLE, |stored| {
        rows(stored).iter_mut().find(|row| row["strategy"] == "bitmask" && row["n"] == 5).unwrap()["solutions"] =
            "11".into();
    });
    assert_eq!(stretches(&gap), [1, 3]);
}

#[test]
fn every_speed_up_has_a_bar_with_its_name() {
    let plot = file(render(SAMPLE), "threads.svg");
    for name in ["naive", "hashset", "bitmask", "symmetry", "split"] {
        assert!(plot.contains(&format!(">{name}</text></g><rect")), "{name}");
    }
}

/// The middle of each marker of a plot's series.
fn markers(plot: &str) -> Vec<(f64, f64)> {
    let series = plot.split("<g class=\"series\">").skip(1).map(|series| series.split_once("</g>").unwrap().0);
    let middle = |polygon: &str| {
        let numbers: Vec<f64> = polygon.split([',', ' ', '"']).map_while(|number| number.parse().ok()).collect();
        let mean = |first| numbers.iter().skip(first).step_by(2).sum::<f64>() / (numbers.len() / 2) as f64;
        (mean(0), mean(1))
    };
    series.flat_map(|series| series.split("points=\"").skip(1).map(middle)).collect()
}

#[test]
fn no_marker_hides_under_another() {
    for folder in [SAMPLE, FULL, include_str!("../../../../reports/recorded/results.json")].map(render) {
        for name in ["time.svg", "nodes.svg", "depth.svg"] {
            let markers = markers(&file(&folder, name));
            assert!(markers.len() > 10, "{name}");
            for (place, one) in markers.iter().enumerate() {
                assert!(markers[..place].iter().all(|other| (one.0 - other.0).hypot(one.1 - other.1) > 6.8), "{name}");
            }
        }
    }
}

#[test]
fn a_plot_of_one_size_has_its_axes() {
    let plot = file(render(&edited(SAMPLE, |stored| rows(stored).retain(|row| row["n"] == 8))), "time.svg");
    assert!(plot.contains(">time (log scale)</text>") && plot.contains(">8</text>"), "{plot}");
}
