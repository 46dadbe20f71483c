import pytest

pytest.register_assert_rewrite("tests.table", "tests.rules.desk")
