"""The record of a site's restraints, sealed into the message of the deployed commit.

It is encrypted and padded, since any hash that a stranger could compute would confirm a guess at a
name.
"""

import secrets
import struct
from base64 import b64decode, encodebytes
from hashlib import scrypt

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from forklore.deploy.restraints import ID_LENGTH

Record = dict[str, int]  # a clone may lack a restraint only if it lifted it more times than this

_HEADING = "Sealed record, version 1\n"
_SLOT = struct.Struct(f">{ID_LENGTH}sH")
_SLOTS, _GROWTH = 1024, 16
_SALT = 16  # it is the nonce too


def seal(record: Record, secret: str) -> str:
    slots = _SLOTS
    while slots < len(record):
        slots *= _GROWTH
    plain = b"".join(_SLOT.pack(id_.encode(), min(n, 0xFFFF)) for id_, n in record.items())
    salt = secrets.token_bytes(_SALT)
    body = _cipher(secret, salt).encrypt(salt, plain.ljust(slots * _SLOT.size, b"\0"), None)
    return _HEADING + encodebytes(salt + body).decode()


def unseal(sealed: str, secret: str) -> Record | None:
    """None if the secret is another, or the record is damaged or of a later version."""
    if not sealed.startswith(_HEADING):
        return None
    try:
        data = b64decode(sealed.removeprefix(_HEADING))
        plain = _cipher(secret, data[:_SALT]).decrypt(data[:_SALT], data[_SALT:], None)
    except (ValueError, InvalidTag):
        return None
    return {id_.decode(): n for id_, n in _SLOT.iter_unpack(plain) if any(id_)}


def _cipher(secret: str, salt: bytes) -> AESGCM:
    # Slow, because the secret may be a commit's id, and much of a first commit can be guessed.
    return AESGCM(scrypt(secret.encode(), salt=salt, n=2**15, r=8, p=1, maxmem=2**26, dklen=32))
