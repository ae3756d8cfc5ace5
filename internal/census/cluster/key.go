package cluster

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/boundless-life/life/internal/atomicfile"
)

// key is what a coordinator keeps between runs. Certificate, pin and secret all
// follow from it, so invites stay valid for as long as it does. It is not in
// the invite, so that no worker can pose as the coordinator.
type key ed25519.PrivateKey

// loadKey reads the key at path, or makes one and saves it there.
func loadKey(path string) (key, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return newKey(path)
	}
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		parsed, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if private, ok := parsed.(ed25519.PrivateKey); ok {
			return key(private), nil
		}
	}
	return nil, fmt.Errorf("%s: not a coordinator's key: move it away to make a new key and invite", path)
}

func newKey(path string) (key, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return nil, err
	}
	return key(private), atomicfile.WritePrivate(path, func(w io.Writer) error {
		return pem.Encode(w, &pem.Block{Type: "PRIVATE KEY", Bytes: encoded})
	})
}

func (k key) secret() string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte("worker secret"))
	return hex.EncodeToString(mac.Sum(nil))
}

// certificate returns a self-signed certificate, and its pin.
func (k key) certificate() (tls.Certificate, string, error) {
	private := ed25519.PrivateKey(k)
	template := &x509.Certificate{NotBefore: time.Now(), NotAfter: time.Now().AddDate(100, 0, 0)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return tls.Certificate{}, "", err
	}
	public, err := x509.MarshalPKIXPublicKey(private.Public())
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: private}, pinOf(public), err
}
