"""The record of a site's restraints, sealed into the message of the deployed commit.

It is encrypted and padded, since any hash that a stranger could compute would confirm a guess at a
name. The standard library has no cipher, so SHAKE-256 gives the key stream and HMAC signs it.
"""

import hmac
import secrets
import struct
from base64 import b64decode, encodebytes
from hashlib import scrypt, shake_256

from forklore.deploy.restraints import ID_LENGTH

Record = dict[str, int]  # a clone may lack a restraint only if it lifted it more times than this

_HEADING = "Sealed record, version 1\n"
_SLOT = struct.Struct(f">{ID_LENGTH}sH")
_SLOTS, _GROWTH = 1024, 16
_SALT, _SIGNATURE = 16, 32


def seal(record: Record, secret: str) -> str:
    slots = _SLOTS
    while slots < len(record):
        slots *= _GROWTH
    plain = b"".join(_SLOT.pack(id_.encode(), min(n, 0xFFFF)) for id_, n in record.items())
    salt = secrets.token_bytes(_SALT)
    cipher_key, signing_key = _keys(secret, salt)
    body = _crypt(plain.ljust(slots * _SLOT.size, b"\0"), cipher_key)
    return _HEADING + encodebytes(salt + hmac.digest(signing_key, body, "sha256") + body).decode()


def unseal(sealed: str, secret: str) -> Record | None:
    """None if the secret is another, or the record is damaged or of a later version."""
    if not sealed.startswith(_HEADING):
        return None
    try:
        data = b64decode(sealed.removeprefix(_HEADING))
    except ValueError:
        return None
    salt, signature, body = data[:_SALT], data[_SALT:][:_SIGNATURE], data[_SALT + _SIGNATURE :]
    cipher_key, signing_key = _keys(secret, salt)
    if not hmac.compare_digest(signature, hmac.digest(signing_key, body, "sha256")):
        return None
    return {id_.decode(): n for id_, n in _SLOT.iter_unpack(_crypt(body, cipher_key)) if any(id_)}


def _keys(secret: str, salt: bytes) -> tuple[bytes, bytes]:
    # Slow, because the secret may be a commit's id, and much of a first commit can be guessed.
    keys = scrypt(secret.encode(), salt=salt, n=2**15, r=8, p=1, maxmem=2**26, dklen=64)
    return keys[:32], keys[32:]


def _crypt(data: bytes, key: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, shake_256(key).digest(len(data)), strict=True))
