//! Removing any of these would break users' code.

use std::fmt::{Debug, Display};
use std::iter::FusedIterator;
use std::str::FromStr;
use std::time::Duration;

use clock_core::*;

use crate::shared::traits::{State, assert_traits};

#[test]
fn each_type_has_its_promised_traits() {
    assert_traits!([State + Copy + Default + Ord + Display] for Micros, Timestamp, Rate);
    assert_traits!([State + Copy + Default] for ExcessSteps);
    assert_traits!([State + Copy] for FrameReport, Step, ErrorKind);
    assert_traits!([State + Copy + core::error::Error] for Error);
    assert_traits!([State + Default] for Scaler, Ema, TimeData, TimeStack, TimeStack<1>, FixedStep);
    assert_traits!([State] for Age);
    assert_traits!([State + Default] for SpeedEffects, SpeedEffects<1>, Ramp);
    assert_traits!([State + Copy] for Effect, EffectId, Ramp);
    assert_traits!([State] for VsyncSnap);
    assert_traits!([State] for Timer);
    assert_traits!([State + ExactSizeIterator<Item = Step> + FusedIterator] for Steps);
    assert_traits!([FromStr<Err = Error>] for Rate);
    assert_traits!([Delta] for Duration, Micros, f32, f64);
    #[cfg(feature = "std")]
    {
        assert_traits!([State] for Stopwatch);
        assert_traits!([Debug + Send + Sync] for Time);
    }
    #[cfg(feature = "serde")]
    assert_traits!(
        [serde::Serialize + serde::de::DeserializeOwned]
        for Micros, Timestamp, Rate, Scaler, Ema, TimeData, TimeStack, FixedStep, Timer
    );
}

#[test]
fn values_and_errors_are_small() {
    assert_eq!(
        (
            size_of::<Micros>(),
            size_of::<Timestamp>(),
            size_of::<Rate>()
        ),
        (8, 8, 16)
    );
    assert!(size_of::<Error>() <= 56);
    assert_eq!(size_of::<Result<Micros, Error>>(), size_of::<Error>());
}

#[test]
fn literals_are_const_and_defaults_are_neutral() {
    assert_eq!(const { Micros::from_secs(0) }, Micros::default());
    assert_eq!(const { Timestamp::from_micros(0) }, Timestamp::default());
    assert_eq!(const { Rate::constant(3, 3) }, Rate::default());
    assert_eq!(const { Scaler::new(Rate::ONE) }, Scaler::default());
    assert_eq!(const { TimeData::new() }, TimeData::default());
    assert_eq!(const { TimeStack::<2>::new() }, TimeStack::default());
    assert_eq!(ExcessSteps::Drop, ExcessSteps::default());
}
