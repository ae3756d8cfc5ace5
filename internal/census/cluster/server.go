package cluster

import (
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/boundless-life/life/internal/atomicfile"
)

// Server is a coordinator's NATS server.
type Server struct {
	Invite Invite

	nats     *server.Server
	log      Logf
	password string // the coordinator's own, which is never stored
	folder   string // JetStream requires a folder, though nothing is stored there
	started  time.Time
}

// listen starts a server and writes the invite file for it.
func listen(settings Settings) (*Server, error) {
	earlier, err := earlierInvite(settings.Invite)
	if err != nil {
		return nil, err
	}
	host, port, err := SplitAddress(settings.Listen)
	if err != nil {
		return nil, err
	}
	if port == 0 {
		_, port, _ = SplitAddress(earlier.Address)
	}
	k, err := loadKey(settings.KeyFile())
	if err != nil {
		return nil, err
	}
	certificate, pin, err := k.certificate()
	if err != nil {
		return nil, err
	}
	s := &Server{Invite: Invite{Secret: k.secret(), Pin: pin}, log: settings.Log, password: rand.Text()}
	err = s.start(host, port, certificate)
	if err == nil {
		err = s.invite(settings, host)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	if earlier.Pin != "" && earlier.Pin != pin {
		s.log.printf("%s has been replaced, since its key was gone: workers need the new one", settings.Invite)
	}
	return s, nil
}

// earlierInvite returns the invite at path, if there is one. Any other content is an
// error, since writing the new invite would destroy it.
func earlierInvite(path string) (Invite, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return Invite{}, atomicfile.Check(path)
	}
	in, err := ReadInvite(path)
	if err != nil {
		return Invite{}, fmt.Errorf("%w; it is left alone, so name another file", err)
	}
	return in, nil
}

// SplitAddress returns the two parts of host:port.
func SplitAddress(address string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(address)
	number, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil {
		return "", 0, fmt.Errorf("%q is not HOST:PORT, such as 192.168.1.5:4222", address)
	}
	return host, int(number), nil
}

func (s *Server) start(host string, port int, certificate tls.Certificate) (err error) {
	if s.folder, err = os.MkdirTemp("", "life-census-"); err != nil {
		return err
	}
	if port == 0 {
		port = server.RANDOM_PORT
	}
	const consumer = streamName + "." + consumerName
	s.nats, err = server.NewServer(&server.Options{
		Host: host, Port: port, NoSigs: true, MaxPayload: maxMessage, PingInterval: answerWithin,
		JetStream: true, StoreDir: s.folder, JetStreamMaxMemory: 256 << 20, JetStreamMaxStore: 1,
		TLSConfig:         &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13},
		TLSHandshakeFirst: true, TLSTimeout: answerWithin.Seconds(), AuthTimeout: answerWithin.Seconds(),
		Users: []*server.User{
			{Username: coordinatorUser, Password: s.password},
			{Username: workerUser, Password: s.Invite.Secret, Permissions: &server.Permissions{
				Publish: &server.SubjectPermission{Allow: []string{
					joinSubject, reportSubject, aliveSubject, "$JS.API.CONSUMER.INFO." + consumer, "$JS.API.CONSUMER.MSG.NEXT." + consumer,
				}},
				Subscribe: &server.SubjectPermission{Allow: []string{workerInbox + ".>", endSubject}},
			}},
		},
	})
	if err != nil {
		return err
	}
	logger := &serverLogger{log: s.log, fatal: make(chan error, 1)}
	s.nats.SetLogger(logger, false, false)
	s.nats.Start()
	for ready := false; !ready && len(logger.fatal) == 0; {
		ready = s.nats.ReadyForConnections(retryAfter)
	}
	if len(logger.fatal) > 0 {
		return <-logger.fatal
	}
	s.started = time.Now()
	return nil
}

// invite completes the invite with an address that other machines can use, and writes it.
func (s *Server) invite(settings Settings, host string) (err error) {
	_, port, _ := net.SplitHostPort(s.nats.Addr().String())
	if settings.Advertise != "" {
		host = strings.Trim(settings.Advertise, "[]")
		if h, p, err := net.SplitHostPort(settings.Advertise); err == nil {
			host, port = h, p
		}
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		if host, err = os.Hostname(); err != nil {
			return err
		}
	}
	s.Invite.Address = net.JoinHostPort(host, port)
	if _, err := parseInvite(s.Invite.text()); err != nil {
		return fmt.Errorf("%q is not an address to invite workers to", s.Invite.Address)
	}
	return atomicfile.WritePrivate(settings.Invite, func(w io.Writer) error {
		_, err := io.WriteString(w, s.Invite.text())
		return err
	})
}

// connect makes a connection within this process, without a socket. It logs in as a
// worker unless the options say otherwise.
//
// It has no TLS. The server would give it only 50 ms to begin a handshake, which a busy
// machine can miss, and the two ends would then block in writing to each other.
func (s *Server) connect(more ...nats.Option) (*nats.Conn, error) {
	return login("", s.Invite.Secret, append(more, nats.InProcessServer(s.nats))...)
}

// Close stops the server.
func (s *Server) Close() {
	if s.nats != nil {
		s.nats.Shutdown()
		s.nats.WaitForShutdown()
	}
	s.removeFolder()
}

func (s *Server) removeFolder() { _ = os.RemoveAll(s.folder) }

// serverLogger passes on the two parts of the NATS server's log that concern the user:
// fatal errors, and connections with a wrong secret.
type serverLogger struct {
	log   Logf
	fatal chan error
}

func (l *serverLogger) Fatalf(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			err = cause
		}
	}
	select {
	case l.fatal <- err:
	default:
	}
}

func (l *serverLogger) Errorf(format string, args ...any) {
	// The server reports a failed login only as a line of its log, with no error
	// value.
	line := fmt.Sprintf(format, args...)
	if strings.Contains(line, server.ErrAuthentication.Error()) {
		address, _, _ := strings.Cut(line, " ")
		l.log.printf("refused a connection from %s: wrong secret", address)
	}
}

func (*serverLogger) Warnf(string, ...any)   {}
func (*serverLogger) Noticef(string, ...any) {}
func (*serverLogger) Debugf(string, ...any)  {}
func (*serverLogger) Tracef(string, ...any)  {}
