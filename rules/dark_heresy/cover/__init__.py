"""Cover and vehicles."""
