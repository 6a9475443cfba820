//! The engine's objects as plain Python ones. A built-in name is a tuple of one text, and a
//! position of rules in Python a tuple of the rules and its number.

use dashu_int::IBig;
use dashu_ratio::RBig;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString};
use upstar_api::embedding::{Datum, Item};

use crate::oracle::Rules;

/// An object that only the engine can read.
#[pyclass(frozen, module = "upstar._native")]
pub(crate) struct Handle(Item);

#[pymethods]
impl Handle {
    fn description(&self) -> (&'static str, Option<String>) {
        self.0.description()
    }
}

/// Hexadecimal, unlike decimal, has no limit of length in Python.
fn integer(n: &Bound<PyAny>) -> PyResult<IBig> {
    n.extract::<i64>().map(IBig::from).or_else(|_| {
        let digits: String = n.call_method1("__format__", ("x",))?.extract()?;
        IBig::from_str_radix(&digits, 16)
            .map_err(|error| pyo3::exceptions::PyValueError::new_err(error.to_string()))
    })
}

fn python_integer<'py>(py: Python<'py>, n: &IBig) -> PyResult<Bound<'py, PyAny>> {
    i64::try_from(n).map_or_else(
        |_| py.get_type::<PyInt>().call1((format!("{n:x}"), 16)),
        |n| n.into_bound_py_any(py),
    )
}

pub(crate) fn to_datum(object: &Bound<PyAny>) -> PyResult<Datum> {
    Ok(if let Ok(handle) = object.cast::<Handle>() {
        Datum::Item(handle.get().0.clone())
    } else if object.is_instance_of::<PyBool>() {
        Datum::Truth(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        Datum::Number(integer(object)?.into())
    } else if object.is_instance_of::<PyString>() {
        Datum::Text(object.extract()?)
    } else if let Ok(list) = object.cast::<PyList>() {
        Datum::List(
            list.iter()
                .map(|item| to_datum(&item))
                .collect::<PyResult<_>>()?,
        )
    } else if let Ok((name,)) = object.extract() {
        Datum::Name(name)
    } else if let Ok((rules, position)) = object.extract::<(PyRef<Rules>, Option<u64>)>() {
        Datum::Foreign(rules.0.clone(), position)
    } else {
        Datum::Number(RBig::from_parts_signed(
            integer(&object.getattr("numerator")?)?,
            integer(&object.getattr("denominator")?)?,
        ))
    })
}

pub(crate) fn to_python(py: Python<'_>, datum: Datum) -> PyResult<Bound<'_, PyAny>> {
    match datum {
        Datum::Number(x) if x.is_int() => python_integer(py, x.numerator()),
        Datum::Number(x) => {
            let parts = (
                python_integer(py, x.numerator())?,
                python_integer(py, &x.denominator().clone().into())?,
            );
            py.import("fractions")?.call_method1("Fraction", parts)
        }
        Datum::Truth(truth) => truth.into_bound_py_any(py),
        Datum::Text(text) => text.into_bound_py_any(py),
        Datum::Name(name) => (name,).into_bound_py_any(py),
        Datum::List(items) => items
            .into_iter()
            .map(|item| to_python(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        Datum::Item(item) => Handle(item).into_bound_py_any(py),
        Datum::Foreign(oracle, position) => (Rules(oracle), position).into_bound_py_any(py),
    }
}
