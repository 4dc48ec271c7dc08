mod link;
mod record;
mod view;

use crate::rules::{testing::*, *};

const ANY: [&str; 4] = [""; 4];
