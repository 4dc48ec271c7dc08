fn main() {
    pinochle::run_coach();
}
