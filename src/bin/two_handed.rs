fn main() {
    pinochle::run_two_handed_worker();
}
