#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pinochle_fuzz::fuzzing::wire(bytes);
});
