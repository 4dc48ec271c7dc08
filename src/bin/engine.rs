// Links the library, whose `js_engine` module holds the exports.
use pinochle as _;

fn main() {}
