//! Whatever an accepted format prints, it reads back as the same op.

use opforge::testing::check_round_trips;
use opforge_feature_tests::DIALECTS;

#[test]
fn every_op_of_the_feature_specs_and_of_the_random_ones_is_read_back() {
    for dialect in DIALECTS {
        assert_eq!(check_round_trips(dialect, &[], 1), [""; 0]);
    }
}
