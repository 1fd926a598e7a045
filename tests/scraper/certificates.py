import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def self_signed(file, host=""):
    """A server's TLS context, for this name or else 127.0.0.1. A client that trusts the file trusts it."""
    subject = x509.DNSName(host) if host else x509.IPAddress(ip_address("127.0.0.1"))
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=a test")
    years = [datetime(year, 1, 1, tzinfo=UTC) for year in (2000, 2200)]
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *years).add_extension(
        x509.SubjectAlternativeName([subject]), critical=False
    )
    pem = serialization.Encoding.PEM
    file.write_bytes(
        certificate.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context
