//! The expected values were recorded from SciPy's `ttest_ind(equal_var=False)` and scikit-learn's
//! `cohen_kappa_score`.

use twiner_engine::evaluation::{cohens_kappa, welch};

#[test]
fn welchs_test_matches_scipy() {
    let low = [0.7583, 0.4542, 0.3041, 0.0220];
    let cases: [(&[f64], &[f64], _); 3] = [
        (
            &low,
            &[0.92, 0.64, 0.738, 0.383],
            [-1.5037696632558581, 5.489044453077108, 0.1878410339131797],
        ),
        (
            &low,
            &[0.91, 0.609, 0.721, 0.41],
            [-1.496342633084361, 5.293482395190411, 0.19163791667798896],
        ),
        (
            &[1.0, 2.0, 3.0, 4.0, 5.0, 6.5],
            &[10.0, 30.0, 25.0],
            [-2.981568197187496, 2.075022501675766, 0.09231235238931564],
        ),
    ];
    for (first, second, expected) in cases {
        let found = welch(first, second).unwrap();
        let found = [found.t, found.degrees_of_freedom, found.p];
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?}");
    }
    assert_eq!(welch(&[1.0], &[2.0, 3.0]), None);
    assert_eq!(welch(&[1.0, 1.0], &[1.0, 1.0]), None);
}

#[test]
fn kappa_matches_scikit_learn() {
    let kappa = |first: &str, second: &str| cohens_kappa(first.chars().zip(second.chars()));
    assert!((kappa("0011200302", "0111000301").unwrap() - 0.5454545454545454).abs() < 1e-12);
    assert_eq!(kappa("0101", "1010"), Some(-1.0));
    assert_eq!(kappa("00011000", "00010000"), Some(0.6));
    assert_eq!(kappa("000", "000"), None);
}
