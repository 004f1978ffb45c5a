import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';

export interface TlsOptions {
  readonly tlsCert?: string;
  readonly tlsKey?: string;
}

export interface Certificate {
  readonly cert: Buffer;
  readonly key: Buffer;
  /** The host names and IPv4 addresses that the certificate covers, except wildcards. */
  readonly names: readonly string[];
  readonly expires: Date;
}

/** Validates the files up front. Node would give cryptic OpenSSL errors, or fail only on a connection. */
export async function readCertificate({ tlsCert, tlsKey }: TlsOptions): Promise<Certificate | undefined> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new Error('For https, give both --tls-cert and --tls-key.');
  const [cert, key] = [await read(tlsCert), await read(tlsKey)];
  const noCertificate = `${tlsCert} is no PEM certificate. One starts with “-----BEGIN CERTIFICATE-----”.`;
  if (!cert.includes('-----BEGIN CERTIFICATE-----')) throw new Error(noCertificate);
  const parsed = parseOrThrow(() => new X509Certificate(cert), noCertificate);
  const privateKey = parseOrThrow(
    () => createPrivateKey({ key, passphrase: '' }),
    `${tlsKey} is no PEM private key, or it has a passphrase.`,
  );
  if (!parsed.checkPrivateKey(privateKey)) throw new Error(`${tlsKey} is not the key of ${tlsCert}.`);
  const names = (parsed.subjectAltName ?? '')
    .split(', ')
    .flatMap((entry) => /^(?:DNS|IP Address):([\w.-]+)$/.exec(entry)?.[1] ?? []);
  return { cert, key, names, expires: new Date(parsed.validTo) };
}

function read(file: string): Promise<Buffer> {
  return readFile(file).catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'ENOENT' ? 'there is no such file.' : error.message;
    throw new Error(`Cannot read ${file}: ${reason}`, { cause: error });
  });
}

function parseOrThrow<T>(parse: () => T, message: string): T {
  try {
    return parse();
  } catch (error) {
    throw new Error(message, { cause: error });
  }
}
