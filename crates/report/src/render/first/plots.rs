//! The plots of first solutions: every small size on a plain axis, and the round sizes on a logarithmic one.

use super::{Measure, labelled};
use crate::first::{Finder, First, LAST_SMALL, ROUND_SIZES};
use crate::render::chart::{Axis, Lines, Looks, Picture, Point, Series};
use crate::render::plots::Plot;
use crate::units::{power_of_ten, round_time};

pub(crate) const PLOTS: [&Plot; 4] = [
    &Plot {
        file: "first-nodes.svg",
        caption: "A larger board is not always harder: the cost depends on how soon a search strays into a branch with \
                  no solution. Where a seed matters, whiskers reach from the luckiest to the unluckiest.",
        chart: |results, looks| draw(&results.first, looks, Measure::Nodes, Axis::Size),
    },
    &Plot {
        file: "first-time.svg",
        caption: "The same searches, timed. On the smallest boards the time is mostly spent setting up.",
        chart: |results, looks| draw(&results.first, looks, Measure::Time, Axis::Size),
    },
    &Plot {
        file: "first-nodes-large.svg",
        caption: "Every search needs at least n nodes, one for each queen. One that seldom takes a queen back stays near that line.",
        chart: |results, looks| draw(&results.first, looks, Measure::Nodes, Axis::LogSize),
    },
    &Plot {
        file: "first-time-large.svg",
        caption: "On these axes a straight line is a power of n, and the steeper it is, the higher the power. Only the \
                  marked sizes were measured.",
        chart: |results, looks| draw(&results.first, looks, Measure::Time, Axis::LogSize),
    },
];

fn draw(first: &First, looks: &Looks<'_>, measure: Measure, x_axis: Axis) -> Option<Picture> {
    let (x, boards): (Vec<usize>, _) = match x_axis {
        Axis::LogSize if first.sizes().last()? <= &LAST_SMALL => return None,
        Axis::LogSize => {
            (first.sizes().into_iter().filter(|n| *n > LAST_SMALL || ROUND_SIZES.contains(n)).collect(), "large")
        }
        _ => ((1..=LAST_SMALL).collect(), "small"),
    };
    let point = |finder: &Finder, n| {
        let samples = measure.samples(first.at(finder, n)?)?;
        let (value, least, most) = (samples.median(), samples.quantile(0.0), samples.quantile(1.0));
        let range = (finder.randomised && least < most).then_some((least, most));
        let ends = range.map(|_| format!(" ({} to {})", measure.show(least), measure.show(most)));
        Some(Point { value, range, shown: measure.show(value) + &ends.unwrap_or_default() })
    };
    let series = |finder: &Finder| Series {
        name: labelled(first, finder, measure),
        look: looks.get(&finder.name),
        points: x.iter().map(|&n| point(finder, n)).collect(),
    };
    let (y_label, y_tick): (_, fn(i32) -> String) = match measure {
        Measure::Nodes => ("nodes (log scale)", power_of_ten),
        Measure::Time => ("time (log scale)", round_time),
    };
    let (title, series) = (
        format!("{} to the first solution, {boards} boards", measure.name()),
        first.finders.iter().map(series).collect(),
    );
    Lines { title, x, x_axis, y_label, y_tick, series, guides: Vec::new() }.draw()
}
