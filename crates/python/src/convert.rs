//! Values, settings and errors, between the two languages.

use std::ffi::CString;
use std::fmt::Display;
use std::io;

use ghostline::{Cause, Failure, RecordError, Value};
use ghostline_core::Notice;
use pyo3::exceptions::{PyFileNotFoundError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList};
use pyo3::{IntoPyObjectExt, prelude::*};

pub fn value<'py>(py: Python<'py>, own: &Value) -> PyResult<Bound<'py, PyAny>> {
    match own {
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Integer(integer) => integer.into_bound_py_any(py),
        Value::Digits(digits) => py.get_type::<PyInt>().call1((digits,)),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => {
            let items = items.iter().map(|item| value(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyList::new(py, items).map(Bound::into_any)
        }
        Value::Record(entries) => record(py, entries.iter()).map(Bound::into_any),
        _ => Ok(py.None().into_bound(py)),
    }
}

pub fn record<'py, 'name, 'own>(
    py: Python<'py>,
    mut entries: impl Iterator<Item = (&'name str, &'own Value)>,
) -> PyResult<Bound<'py, PyDict>> {
    let record = PyDict::new(py);
    entries.try_for_each(|(name, own)| record.set_item(name, value(py, own)?)).map(|()| record)
}

/// A parameter's name. A keyword cannot have a hyphen.
pub fn name(keyword: &str) -> String {
    keyword.replace('_', "-")
}

/// A parameter's value, as it would be typed on the command line.
pub fn typed(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(switch) = value.cast::<PyBool>() {
        return Ok(if switch.is_true() { "on" } else { "off" }.to_owned());
    } else if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        return Ok(value.str()?.to_string());
    }
    value.py().import("ghostline._values")?.call_method1("typed", (value,))?.extract()
}

pub fn settings(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<(String, String)>> {
    let keywords = keywords.into_iter().flatten();
    keywords.map(|(keyword, value)| Ok((name(&keyword.to_string()), typed(&value)?))).collect()
}

/// Gives each notice as a warning, with its remedy written as a keyword.
pub fn warn(py: Python<'_>, notices: impl IntoIterator<Item = impl Into<Notice>>) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    let as_keyword = |name: &str, value: &str| format!("{}={value:?}", name.replace('-', "_"));
    for notice in notices {
        PyErr::warn(py, &category, &CString::new(notice.into().spelled(as_keyword))?, 1)?;
    }
    Ok(())
}

pub fn refusal(reason: impl Display) -> PyErr {
    PyValueError::new_err(reason.to_string())
}

pub fn failure(failure: Failure) -> PyErr {
    PyRuntimeError::new_err(failure.to_string())
}

pub fn file_error(error: ghostline::Error) -> PyErr {
    match error.cause() {
        Cause::NotFound => PyFileNotFoundError::new_err(error.to_string()),
        Cause::Io(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
        _ => refusal(error),
    }
}

pub fn record_error(file: &impl Display, error: RecordError) -> PyErr {
    let message = format!("{file}: {error}");
    match error {
        RecordError::Io(cause) => io::Error::new(cause.kind(), message).into(),
        RecordError::Failed(_) => PyRuntimeError::new_err(message),
        _ => refusal(message),
    }
}
