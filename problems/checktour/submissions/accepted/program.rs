fn main() {
    let mut text = String::new();
    std::io::stdin().read_line(&mut text).unwrap();
    let steps: Vec<usize> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|s| s.parse().ok()).collect();
    let n = text.matches('[').count() - 1;
    let mut path = vec![0; n * n];
    for (index, &step) in steps.iter().enumerate() {
        path[step] = index;
    }
    let legal = path.windows(2).all(|p| (p[0] / n).abs_diff(p[1] / n) * (p[0] % n).abs_diff(p[1] % n) == 2);
    println!("{}", legal && path[0] == 0);
}
