from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from campaign.models import Token, User
from rules.errors import Invalid, Refusal

PASSWORD_HINT = "At least 8 characters, and not a common one."


def new_password(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, widget=widget)


class SignUpForm(forms.Form):
    username = auth_forms.UsernameField(
        label="Name",
        max_length=User._meta.get_field("username").max_length,
        help_text="Yours, not your character’s. One word.",
    )
    password = new_password("Password", PASSWORD_HINT)
    again = new_password("Password again")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError("The two passwords differ.")
        return again

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Invalid as invalid:
            for field, message in invalid.errors.items():
                self.add_error(field, message)
        except Refusal as refusal:
            self.add_error(None, refusal.detail)


class SetupForm(SignUpForm):
    code = forms.CharField(
        label="Set-up code",
        help_text="It ends the link that “quartermaster serve” printed when it started.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


class LoginForm(auth_forms.AuthenticationForm):
    error_messages = auth_forms.AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }


class ResetForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = new_password("New password", PASSWORD_HINT)
    new_password2 = new_password("New password again")


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    new_password1 = new_password("New password", PASSWORD_HINT)
    new_password2 = new_password("New password again")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # It shares its page, and a phone would open the keyboard over the rest.
        del self.fields["old_password"].widget.attrs["autofocus"]


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "read_only"]
        labels = {"name": "What it is for"}
        help_texts = {"read_only": "It sees what you see, and can change nothing."}
