mod search;

fn main() {
    let n = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("Solutions: {}", std::thread::spawn(move || search::count(n, &[])).join().unwrap());
}
