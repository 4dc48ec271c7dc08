fn main() {
    pinochle::run_page();
}
