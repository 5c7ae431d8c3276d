import pytest
from drf_spectacular.generators import SchemaGenerator


@pytest.fixture(scope="session")
def document():
    """The OpenAPI schema."""
    return SchemaGenerator().get_schema(public=True)
