//! The linked lists, with indices for pointers.
//!
//! The first nodes are the heads of the items' lists, and each is known by its item's number. After them come the
//! options, four nodes each. An option begins at a multiple of 4, so its nodes need no links to one another.

use queens_core::{Line, Open, State, StateValue};

/// The head of the list of rows and columns that are not covered.
const PRIMARY: usize = 0;
/// The head of the list of diagonals that are not covered.
const SECONDARY: usize = 1;
/// Items are numbered from here: n rows, n columns, 2n − 1 falling diagonals and 2n − 1 rising ones.
const FIRST: usize = 2;

#[derive(Clone)]
pub(crate) struct Matrix {
    n: usize,
    items: Vec<Item>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Item {
    left: usize,
    right: usize,
    options: usize,
}

#[derive(Clone, Copy)]
struct Node {
    up: usize,
    down: usize,
    item: usize,
}

impl Matrix {
    pub(crate) fn new(open: &Open) -> Self {
        let n = open.n();
        let heads = 0..(FIRST + 6 * n).next_multiple_of(4);
        let items = heads.clone().map(|item| Item { left: item, right: item, options: 0 }).collect();
        let mut matrix = Self { n, items, nodes: heads.map(|item| Node { up: item, down: item, item }).collect() };

        // Ties go to the line nearest the middle, whose queen attacks the most squares.
        let mut lines = Vec::from_iter(0..n);
        lines.sort_by_key(|line| (2 * line + 1).abs_diff(n));
        lines.iter().flat_map(|line| [FIRST + line, FIRST + n + line]).for_each(|item| matrix.add_item(PRIMARY, item));
        (FIRST + 2 * n..FIRST + (6 * n).saturating_sub(2)).for_each(|item| matrix.add_item(SECONDARY, item));

        for row in 0..n {
            for column in open.row(row) {
                for item in [row, n + column, 3 * n - 1 + row - column, 4 * n - 1 + row + column] {
                    matrix.add_node(FIRST + item);
                }
            }
        }
        matrix
    }

    fn add_item(&mut self, list: usize, item: usize) {
        (self.items[item].left, self.items[item].right) = (self.items[list].left, list);
        self.relink_item(item);
    }

    fn add_node(&mut self, item: usize) {
        self.nodes.push(Node { up: self.nodes[item].up, down: item, item });
        self.relink(self.nodes.len() - 1);
    }

    pub(crate) fn n(&self) -> usize {
        self.n
    }

    /// The memory that a copy takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.items[..])
    }

    /// The first of the rows and columns left that has the fewest options, and how many it has.
    pub(crate) fn item_with_fewest_options(&self) -> Option<(usize, usize)> {
        self.left_in(PRIMARY).map(|item| (item, self.items[item].options)).min_by_key(|&(_, options)| options)
    }

    /// The next node of the same item. The list runs from the item's head back to it.
    pub(crate) fn below(&self, node: usize) -> usize {
        self.nodes[node].down
    }

    /// Takes an item out of its list, and its options out of every other item's.
    pub(crate) fn cover(&mut self, item: usize) {
        let Item { left, right, .. } = self.items[item];
        (self.items[left].right, self.items[right].left) = (right, left);
        let mut node = self.nodes[item].down;
        while node != item {
            others(node).for_each(|other| self.unlink(other));
            node = self.nodes[node].down;
        }
    }

    /// Undoes the last [`cover`](Self::cover), in the reverse order.
    pub(crate) fn uncover(&mut self, item: usize) {
        let mut node = self.nodes[item].up;
        while node != item {
            others(node).for_each(|other| self.relink(other));
            node = self.nodes[node].up;
        }
        self.relink_item(item);
    }

    /// Covers the other three items of a node's option.
    pub(crate) fn cover_others(&mut self, node: usize) {
        others(node).for_each(|other| self.cover(self.nodes[other].item));
    }

    pub(crate) fn uncover_others(&mut self, node: usize) {
        others(node).rev().for_each(|other| self.uncover(self.nodes[other].item));
    }

    fn unlink(&mut self, node: usize) {
        let Node { up, down, item } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (down, up);
        self.items[item].options -= 1;
    }

    /// The dance: a node that was unlinked still knows its place.
    fn relink(&mut self, node: usize) {
        let Node { up, down, item } = self.nodes[node];
        (self.nodes[up].down, self.nodes[down].up) = (node, node);
        self.items[item].options += 1;
    }

    fn relink_item(&mut self, item: usize) {
        let Item { left, right, .. } = self.items[item];
        (self.items[left].right, self.items[right].left) = (item, item);
    }

    fn left_in(&self, list: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(list), |&item| Some(self.items[item].right))
            .skip(1)
            .take_while(move |&item| item != list)
    }

    /// The row or column that a primary item stands for.
    pub(crate) fn line(&self, item: usize) -> Line {
        (item - FIRST).checked_sub(self.n).map_or(Line::Row(item - FIRST), Line::Column)
    }

    /// The square that a node's option stands for.
    pub(crate) fn square(&self, node: usize) -> (usize, usize) {
        let option = node & !3;
        (self.nodes[option].item - FIRST, self.nodes[option + 1].item - FIRST - self.n)
    }

    /// The items that are left, and the options of each row among them.
    pub(crate) fn state(&self) -> State {
        let n = self.n as i32;
        let mut left =
            Vec::from_iter(self.left_in(PRIMARY).chain(self.left_in(SECONDARY)).map(|item| (item - FIRST) as i32));
        left.sort_unstable();
        let set = |items: std::ops::Range<i32>, zero: i32| {
            StateValue::Set(left.iter().filter(|item| items.contains(item)).map(|item| item - zero).collect())
        };
        let mut options = vec![0; self.n];
        for item in self.left_in(PRIMARY) {
            let nodes = std::iter::successors(Some(self.below(item)), |&node| Some(self.below(node)));
            let squares = nodes.take_while(|&node| node != item).map(|node| self.square(node));
            squares.for_each(|(row, column)| options[row] |= 1 << column);
        }
        vec![
            ("rows", set(0..n, 0)),
            ("columns", set(n..2 * n, n)),
            ("row − column", set(2 * n..4 * n - 1, 3 * n - 1)),
            ("row + column", set(4 * n - 1..6 * n, 4 * n - 1)),
            ("options", StateValue::Masks(options)),
        ]
    }
}

/// The other three nodes of a node's option.
fn others(node: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..4).map(move |offset| node ^ offset)
}

#[cfg(test)]
mod tests {
    use queens_core::{Piece, Puzzle};

    use super::*;

    #[test]
    fn a_queen_takes_its_four_lines_and_uncovering_brings_them_back() {
        let mut matrix = Matrix::new(&Puzzle::new(4, [], [(0, 0), (3, 3)]).unwrap().open(Piece::Queen));
        let (before, row) = (matrix.state(), FIRST);
        let node = matrix.below(row);
        assert_eq!(matrix.square(node), (0, 1));

        matrix.cover(row);
        matrix.cover_others(node);
        let expected = [
            StateValue::Set(vec![1, 2, 3]),
            StateValue::Set(vec![0, 2, 3]),
            StateValue::Set(vec![-3, -2, 0, 1, 2, 3]),
            StateValue::Set(vec![0, 2, 3, 4, 5, 6]),
            StateValue::Masks(vec![0, 0b1000, 0b0101, 0b0101]),
        ];
        assert_eq!(Vec::from_iter(matrix.state().into_iter().map(|(_, value)| value)), expected);
        assert_eq!(
            matrix.item_with_fewest_options().map(|(item, options)| (matrix.line(item), options)),
            Some((Line::Row(1), 1))
        );

        matrix.uncover_others(node);
        matrix.uncover(row);
        assert_eq!(matrix.state(), before);
    }
}
