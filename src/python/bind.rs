//! Making a Python function of an audit. The keywords that audits share are spelled only here.

use pyo3::prelude::*;

/// Where an audit's file adds its names.
pub struct Modules<'a, 'py> {
    /// `gridaudit`.
    pub single: &'a Bound<'py, PyModule>,
    /// `gridaudit.batch`.
    pub batch: &'a Bound<'py, PyModule>,
}

/// Defines the Python function `name`, which calls `answer` with the shared `Keywords`, then the
/// positional arguments, then its own keywords. Its docstring is the one in the stub.
///
/// ```text
/// name(positional, ...; optional) [own, ...] {typed: bool = false, ...} + group => answer
/// ```
///
/// The group is `legend`, `layout` (which adds blockers and moves) or `search` (which adds
/// `allow_blocked_start`). `+ threads` after it makes a batch. The optional positional argument and
/// the keywords in `[]` default to `None`. Those in `{}` are read by the function of their name in
/// `input::options`. The group `pieces` is `search` without the moves.
macro_rules! bind {
    ($name:ident $positional:tt $own:tt $typed:tt + $group:ident => $answer:path) => {
        bind!(@$group [] {} #[doc = docstring!($name)] $name $positional $own $typed $answer);
    };
    ($name:ident $positional:tt $own:tt $typed:tt + $group:ident + $threads:ident => $answer:path) => {
        bind!(@$group [$threads] {} #[doc = docstring!(batch.$name)] $name $positional $own $typed $answer);
    };
    (@search $shared:tt {} $($rest:tt)*) => {
        bind!(@layout $shared {allow_blocked_start: bool = false} $($rest)*);
    };
    (@pieces [$($shared:ident)*] {} $($rest:tt)*) => {
        bind!(@legend [blocked $($shared)*] {allow_blocked_start: bool = false} $($rest)*);
    };
    (@layout [$($shared:ident)*] {$($typed:tt)*} $($rest:tt)*) => {
        bind!(@legend [blocked moves $($shared)*] {connectivity: i64 = 4 $($typed)*} $($rest)*);
    };
    (@legend [$($shared:ident)*] $($rest:tt)*) => {
        bind!(@all [passable walls $($shared)*] $($rest)*);
    };
    (
        @all [$($shared:ident)*] {$($rule:ident: $rule_kind:ty = $rule_default:tt)*}
        #[doc = $doc:expr] $name:ident ($($positional:ident),* $(; $optional:ident)?) [$($own:ident),*]
        {$($typed:ident: $kind:ty = $default:tt),*} $answer:path
    ) => {
        #[doc = $doc]
        #[pyfunction]
        #[pyo3(signature = (
            $($positional,)* $($optional=None,)? *, $($own=None,)* $($typed=$default,)* $($shared=None,)*
            $($rule=$rule_default,)*
        ))]
        #[allow(clippy::too_many_arguments, reason = "each Python keyword is an argument")]
        pub fn $name<'py>(
            py: Python<'py>,
            $($positional: &Any<'py>,)*
            $($optional: Option<&Any<'py>>,)?
            $($own: Option<&Any<'py>>,)*
            $(#[pyo3(from_py_with = crate::python::input::options::$typed)] $typed: $kind,)*
            $($shared: Option<&Any<'py>>,)*
            $(#[pyo3(from_py_with = crate::python::input::options::$rule)] $rule: $rule_kind,)*
        ) -> PyResult<Any<'py>> {
            #[allow(clippy::needless_update, reason = "most groups leave some keyword out")]
            let keywords = Keywords { $($shared,)* $($rule,)* ..Keywords::DEFAULT };
            let answer = crate::python::gil::guard(
                #[inline(always)]
                || $answer(&keywords, $($positional,)* $($optional,)? $($own,)* $($typed,)*),
            );
            pyo3::IntoPyObjectExt::into_bound_py_any(answer?, py)
        }
    };
}
pub(super) use bind;
