//! The peaceful triples of squares, sorted into classes that the torus's symmetries connect.

use std::cmp::Reverse;

use queens_core::Job;

use crate::torus::{Step, Torus};

/// A triple, as the ways from one of its squares to the other two.
pub(crate) type Triple = [Step; 2];

/// Every way to write the triples of one class. The first is its model.
pub(crate) type Class = Vec<Triple>;

/// The classes, with the largest first: the more triples a class has, the fewer solutions avoid it.
pub(crate) fn all(job: Job, torus: &Torus) -> Vec<Class> {
    let attacks = job.attacks_from((0, 0), &[]);
    let is_safe = |&[row, column]: &Step| [row, column] != [0, 0] && attacks[usize::from(row)] >> column & 1 == 0;
    let (safe, squares) = (Vec::from_iter(torus.squares().filter(is_safe)), job.n * job.n);
    let (mut is_seen, mut classes) = (vec![false; squares * squares], Vec::new());
    for [a, b] in safe.iter().flat_map(|&a| safe.iter().map(move |&b| [a, b])) {
        let place = |[a, b]: Triple| torus.place(a) * squares + torus.place(b);
        if is_seen[place([a, b])] || !is_safe(&torus.between(a, b)) {
            continue;
        }
        let from_each =
            [[a, b], [[0, 0], b].map(|to| torus.between(a, to)), [[0, 0], a].map(|to| torus.between(b, to))];
        let orders = from_each.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let images =
            orders.flat_map(|order| torus.maps.iter().map(move |&(map, _)| order.map(|step| torus.apply(map, step))));
        let all = [[a, b]].into_iter().chain(images);
        classes.push(Class::from_iter(all.filter(|&triple| !std::mem::replace(&mut is_seen[place(triple)], true))));
    }
    classes.sort_by_key(|class| Reverse(class.len()));
    classes
}
