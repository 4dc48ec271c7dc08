fn main() {
    pinochle::run_worker();
}
