"""Forms built from the fields of a value or a record."""

from hexjourney.ui.kit.forms.bound import RecordForm, leave_fields
from hexjourney.ui.kit.forms.editor import Editor
from hexjourney.ui.kit.forms.form import Form, editor_for
from hexjourney.ui.kit.forms.scalars import ChoiceEditor, NumberEditor, RefEditor, TextEditor
from hexjourney.ui.kit.forms.spec import Spec

__all__ = [
    "ChoiceEditor",
    "Editor",
    "Form",
    "NumberEditor",
    "RecordForm",
    "RefEditor",
    "Spec",
    "TextEditor",
    "editor_for",
    "leave_fields",
]
