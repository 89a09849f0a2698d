pub fn count(n: usize, board: &[usize]) -> usize {
    let is_safe = |column: &usize| (1..).zip(board.iter().rev()).all(|(up, other)| ![0, up].contains(&other.abs_diff(*column)));
    usize::from(board.len() == n) + (0..n).filter(is_safe).map(|column| count(n, &[board, &[column]].concat())).sum::<usize>()
}
