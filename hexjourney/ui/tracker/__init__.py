"""The encounter window and its combat tracker."""
