package system

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// selfSigned writes a certificate for 127.0.0.1 that is also its own authority.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	t.Helper()
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	dir := testkit.Dir(t)
	write := func(name, kind string, der []byte) string {
		return testkit.WriteFile(t, dir, name, string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	return write("cert.pem", "CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))),
		write("key.pem", "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func TestNATSCredentials(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cert, key := selfSigned(t)
	user := must(nkeys.CreateUser())
	seed := must(user.Seed())
	trustOperator, userJWT := operatorMode(t, must(user.PublicKey()))

	for name, c := range map[string]struct {
		server func(*server.Options)
		env    testkit.Env
	}{
		"password": {func(o *server.Options) { o.Username, o.Password = "me", "p@ss/word" }, testkit.Env{"NATS_USER=me", "NATS_PASSWORD=p@ss/word"}},
		"token":    {func(o *server.Options) { o.Authorization = "t0ken" }, testkit.Env{"NATS_TOKEN=t0ken"}},
		"nkey": {
			func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: must(user.PublicKey())}} },
			testkit.Env{"NATS_NKEY=" + testkit.WriteFile(t, dir, "user.nk", string(seed))},
		},
		"creds": {trustOperator, testkit.Env{"NATS_CREDS=" + testkit.WriteFile(t, dir, "user.creds", string(must(jwt.FormatUserConfig(userJWT, seed))))}},
		"mutual TLS": {
			func(o *server.Options) {
				o.TLSVerify, o.TLSTimeout = true, 30
				o.TLSConfig = must(server.GenTLSConfig(&server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true}))
			},
			testkit.Env{"NATS_CA=" + cert, "NATS_CERT=" + cert, "NATS_KEY=" + key},
		},
	} {
		t.Run(name, func(t *testing.T) {
			env, maze := testkit.Servers(testkit.NATS(t, c.server), testkit.Database(t)), testkit.WriteFile(t, dir, "a.txt", "01")
			env.Start(t, "run", maze).Want(t, 2, "cannot connect to NATS")
			append(env, c.env...).Start(t, "run", maze).Want(t, 0, "1 job done")
		})
	}
}

func operatorMode(t *testing.T, userKey string) (trust func(*server.Options), userJWT string) {
	t.Helper()
	operator, resolver := must(nkeys.CreateOperator()), new(server.MemAccResolver)
	newAccount := func(limits jwt.JetStreamLimits) nkeys.KeyPair {
		account := must(nkeys.CreateAccount())
		claims := jwt.NewAccountClaims(must(account.PublicKey()))
		claims.Limits.JetStreamLimits = limits
		testkit.Check(t, resolver.Store(claims.Subject, must(claims.Encode(operator))))
		return account
	}
	system, account := newAccount(jwt.JetStreamLimits{}), newAccount(jwt.JetStreamLimits{DiskStorage: -1, Streams: -1, Consumer: -1})
	return func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{must(operator.PublicKey())}, resolver, must(system.PublicKey())
	}, must(jwt.NewUserClaims(userKey).Encode(account))
}

func TestPostgresTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	stranger, _ := selfSigned(t)
	owner := must(os.Stat(testkit.Postgres(t).Dir)).Sys().(*syscall.Stat_t)
	testkit.Check(t, os.Chown(key, int(owner.Uid), -1))
	testkit.Check(t, os.Chmod(key, 0o600))
	onlyTLS := testkit.WriteFile(t, testkit.Dir(t), "hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\nhost postgres all 127.0.0.1/32 scram-sha-256")
	postgres := testkit.StartPostgres(t, "fsync=off", "ssl=on", "ssl_cert_file="+cert, "ssl_key_file="+key, "hba_file="+onlyTLS)
	testkit.SQL(t, postgres.URL("postgres"), "CREATE DATABASE secure")

	nats, maze := testkit.NATS(t), testkit.WriteFile(t, t.TempDir(), "a.txt", "01")
	plain := postgres.URL("secure")
	verified := strings.Replace(plain, "sslmode=disable", "sslmode=verify-full", 1)
	testkit.Servers(nats, plain).Start(t, "run", maze).Want(t, 2, "no encryption")
	testkit.Servers(nats, verified+"&sslrootcert="+stranger).Start(t, "run", maze).Want(t, 2, "certificate")
	append(testkit.Servers(nats, verified), "PGSSLROOTCERT="+cert).Start(t, "run", maze).Want(t, 0, "1 job done")
}
