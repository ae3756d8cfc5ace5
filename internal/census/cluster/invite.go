package cluster

import (
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"github.com/nats-io/nats.go"
)

const (
	inviteTitle = "boundless-life census invite"
	// maxInvite bounds what is read of an invite file. An invite has about 200 bytes
	// and a host name.
	maxInvite = 4096
)

// ErrNotInvite is the error for a file that does not begin as an invite does.
var ErrNotInvite = errors.New("not an invite")

var (
	errWrongCertificate = errors.New("its certificate is not the one that the invite pins: copy the invite from that coordinator again")
	errWrongSecret      = errors.New("it refused the invite's secret: copy the invite from that coordinator again")
)

// Invite is all that a worker needs to join a census.
type Invite struct {
	Address string // host:port
	Secret  string
	Pin     string // SHA-256 of the certificate's public key, in hex
}

func (in Invite) text() string {
	return fmt.Sprintf("%s\naddress %s\nsecret %s\npin %s\n", inviteTitle, in.Address, in.Secret, in.Pin)
}

// ReadInvite reads an invite file.
func ReadInvite(path string) (Invite, error) {
	file, err := os.Open(path)
	if err != nil {
		return Invite{}, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxInvite))
	if err != nil {
		return Invite{}, err
	}
	in, err := parseInvite(string(text))
	if err != nil {
		return Invite{}, fmt.Errorf("%s: %w", path, err)
	}
	return in, nil
}

// parseInvite accepts the byte order mark, indentation and line endings that editors
// and mail add. Its errors do not quote the text, which is secret.
func parseInvite(text string) (in Invite, err error) {
	body, ok := strings.CutPrefix(strings.TrimLeft(text, "\ufeff \t\r\n"), inviteTitle)
	if !ok {
		return in, ErrNotInvite
	}
	fields := map[string]string{}
	for line := range strings.Lines(body) {
		if words := strings.Fields(line); len(words) == 2 {
			fields[words[0]] = words[1]
		}
	}
	in = Invite{fields["address"], fields["secret"], strings.ToLower(fields["pin"])}
	if _, _, err := net.SplitHostPort(in.Address); err != nil || strings.ContainsAny(in.Address, ",/@") {
		return in, errors.New("the invite has no line `address HOST:PORT`")
	}
	if in.Secret == "" {
		return in, errors.New("the invite has no secret")
	}
	if pin, err := hex.DecodeString(in.Pin); err != nil || len(pin) != sha256.Size {
		return in, errors.New("the invite's pin is missing or damaged")
	}
	return in, nil
}

func pinOf(publicKeyInfo []byte) string {
	sum := sha256.Sum256(publicKeyInfo)
	return hex.EncodeToString(sum[:])
}

// connect makes one connection as a worker, which is not renewed when it breaks.
// The secret is sent only after the certificate has matched the pin.
func (in Invite) connect(more ...nats.Option) (*nats.Conn, error) {
	pinned := &tls.Config{
		MinVersion: tls.VersionTLS13,
		//nolint:gosec // The pin stands in for a certificate authority.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if pinOf(state.PeerCertificates[0].RawSubjectPublicKeyInfo) != in.Pin {
				return errWrongCertificate
			}
			return nil
		},
	}
	return login("tls://"+in.Address, in.Secret, append(more, nats.Secure(pinned), nats.TLSHandshakeFirst())...)
}

// login connects as a worker, unless the options name another user.
func login(url, secret string, more ...nats.Option) (*nats.Conn, error) {
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.UserInfo(workerUser, secret), nats.CustomInboxPrefix(workerInbox),
		nats.NoReconnect(), nats.Timeout(answerWithin), nats.PingInterval(answerWithin / 2),
		// Without a handler the client prints asynchronous errors. The requests that
		// they affect fail anyway.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}, more...)...)
	switch {
	case errors.Is(err, errWrongCertificate):
		return nil, errWrongCertificate
	case errors.Is(err, nats.ErrAuthorization):
		return nil, errWrongSecret
	}
	return conn, err
}
