"""A verifier of HTTP message signatures, written apart from the library that makes ours."""

import base64
import re

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def public_key(x):
    return Ed25519PublicKey.from_public_bytes(base64.urlsafe_b64decode(x + "="))


def verify(key, authority, headers):
    """Raises unless the signature is right. Returns its parameters."""
    parameters = headers["signature-input"].split("=", 1)[1]
    covered = re.findall(r'"([^"]+)"(;req)?', parameters[: parameters.index(")")])
    lines = [f'"{name}"{flag}: {authority if name == "@authority" else headers[name]}' for name, flag in covered]
    signed = "\n".join([*lines, f'"@signature-params": {parameters}'])
    key.verify(base64.b64decode(headers["signature"].split(":")[1]), signed.encode())
    return parameters
