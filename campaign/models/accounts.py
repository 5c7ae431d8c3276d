import hashlib
import secrets
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models

from campaign.models.base import NAME_LENGTH, Row


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        return self.filter(folded_name=fold(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_user(self, username: str, password: str | None = None, *, is_admin: bool = False) -> "User":
        user = self.model(username=self.model.normalize_username(username), is_admin=is_admin)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create_user(username, password, is_admin=True)


def fold(username: str) -> str:
    """Phones capitalise the first letter, so names match in any case."""
    return AbstractBaseUser.normalize_username(username.strip()).casefold()


class FoldedName(models.CharField[str, str]):
    """Kept by Python, because SQLite's lower() knows only ASCII."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        assert isinstance(model_instance, User)
        model_instance.folded_name = fold(model_instance.username)
        return model_instance.folded_name


class User(Row, AbstractBaseUser):
    username = models.CharField("name", max_length=40, unique=True, validators=[UnicodeUsernameValidator()])
    folded_name = FoldedName(max_length=120, unique=True, editable=False)
    is_admin = models.BooleanField(
        default=False, help_text="Runs this installation, and can reset any password."
    )

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()


class Credential(Row):
    """What opens the API. Only the secret's digest is kept, so it is shown once."""

    PREFIX: ClassVar[str]

    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)
    read_only = models.BooleanField("read-only", default=False)

    class Meta:
        abstract = True
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        # The secret is 256 random bits, so a fast hash is as safe as a slow one.
        return hashlib.sha256(secret.encode()).hexdigest()

    @classmethod
    def new_secret(cls) -> str:
        return f"{cls.PREFIX}{secrets.token_urlsafe(32)}"


class Token(Credential):
    """Lets a program act as its user."""

    PREFIX = "qm_"

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")

    @classmethod
    def issue(cls, user: User, name: str, *, read_only: bool = False) -> tuple[Self, str]:
        secret = cls.new_secret()
        token = cls(user=user, name=name, read_only=read_only, digest=cls.digest_of(secret))
        token.save()
        return token, secret


class Receipt(Row):
    """The answer to a request that carried a retry key."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    answer = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_receipt_for_each_key")]
        indexes = [models.Index(fields=["created_at"], name="receipts_by_age")]
