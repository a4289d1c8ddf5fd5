package main

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	loopback      = "127.0.0.1"
	adminConfig   = "kubeconfig"
	kyvernoConfig = "kyverno-kubeconfig"
	// certificateFile is where the API server writes the certificate that it makes for itself.
	certificateFile = "certs/apiserver.crt"
	kyvernoAccounts = "system:serviceaccount:kyverno:kyverno-"
	startingTime    = 3 * time.Minute
)

// The ports, counted from the first.
const (
	apiPort = iota
	etcdPort
	etcdPeerPort
	webhookPort
	metricsPort
)

type setup struct {
	programs, kyverno, manifest, folder string
	port                                int
	kyvernoFlags                        []string
}

// servers are etcd, an API server and Kyverno's admission controller. Every permission is granted.
type servers struct {
	setup
	started []*exec.Cmd
}

func (s *servers) path(name string) string { return filepath.Join(s.folder, name) }

func (s *servers) portOf(offset int) string { return strconv.Itoa(s.port + offset) }

func (s *servers) address(offset int) string { return loopback + ":" + s.portOf(offset) }

func (s *servers) start(ctx context.Context) (*client, error) {
	token := rand.Text()
	if err := errors.Join(s.prepareFolder(token), s.startEtcd(), s.startAPIServer()); err != nil {
		return nil, err
	}
	var api *client
	err := until(ctx, startingTime, "the API server", func() bool {
		var err error
		api, err = newClient(ctx, s.address(apiPort), token, s.path(certificateFile))
		return err == nil && api.get("/readyz").isSuccess()
	})
	if err != nil {
		return nil, err
	}
	install := exec.CommandContext(ctx, filepath.Join(s.programs, "kubectl"), "--kubeconfig", s.path(adminConfig), "--cache-dir", s.path("kubectl"),
		"apply", "--server-side", "--filename", s.manifest)
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("installing Kyverno: %w: %s", err, output)
	}
	err = until(ctx, startingTime, "Kyverno's kinds", func() bool { return api.get("/apis/policies.kyverno.io/v1/validatingpolicies").isSuccess() })
	if err != nil {
		return nil, err
	}
	if err := s.startKyverno(); err != nil {
		return nil, err
	}
	return api, until(ctx, startingTime, "Kyverno", api.isKyvernoAnswering)
}

// prepareFolder removes an earlier cluster's data, and writes keys that serve only this one.
func (s *servers) prepareFolder(adminToken string) error {
	if err := errors.Join(os.RemoveAll(s.path("etcd")), os.RemoveAll(s.path("certs")), os.MkdirAll(s.folder, 0o700)); err != nil {
		return err
	}
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	kyvernoToken := rand.Text()
	for name, text := range map[string][]byte{
		"accounts.key": pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		"tokens.csv":   fmt.Appendf(nil, "%s,admin,admin,system:masters\n%s,%sadmission-controller,kyverno,system:masters\n", adminToken, kyvernoToken, kyvernoAccounts),
		adminConfig:    s.kubeconfig(adminToken),
		kyvernoConfig:  s.kubeconfig(kyvernoToken),
	} {
		if err := os.WriteFile(s.path(name), text, 0o600); err != nil {
			return err
		}
	}
	return nil
}

func (s *servers) kubeconfig(token string) []byte {
	return fmt.Appendf(nil, `apiVersion: v1
kind: Config
current-context: local
contexts: [{name: local, context: {cluster: local, user: local}}]
clusters: [{name: local, cluster: {server: "https://%s", certificate-authority: %s}}]
users: [{name: local, user: {token: %s}}]
`, s.address(apiPort), certificateFile, token)
}

func (s *servers) startEtcd() error {
	clients := "http://" + s.address(etcdPort)
	peers := "http://" + s.address(etcdPeerPort)
	return s.launch("etcd", exec.Command(filepath.Join(s.programs, "etcd"),
		"--data-dir", s.path("etcd"),
		"--unsafe-no-fsync",
		"--listen-client-urls", clients,
		"--advertise-client-urls", clients,
		"--listen-peer-urls", peers,
		"--initial-advertise-peer-urls", peers,
		"--initial-cluster", "default="+peers,
	))
}

func (s *servers) startAPIServer() error {
	return s.launch("apiserver", exec.Command(filepath.Join(s.programs, "kube-apiserver"),
		"--bind-address", loopback,
		"--advertise-address", loopback,
		"--secure-port", s.portOf(apiPort),
		"--endpoint-reconciler-type", "none",
		"--etcd-servers", "http://"+s.address(etcdPort),
		"--cert-dir", s.path("certs"),
		"--token-auth-file", s.path("tokens.csv"),
		"--authorization-mode", "RBAC,AlwaysAllow",
		"--allow-privileged",
		"--service-cluster-ip-range", "10.96.0.0/16",
		"--service-account-issuer", "https://kubernetes.default.svc",
		"--service-account-key-file", s.path("accounts.key"),
		"--service-account-signing-key-file", s.path("accounts.key"),
	))
}

func (s *servers) startKyverno() error {
	command := exec.Command(s.kyverno, append([]string{
		"--kubeconfig", s.path(kyvernoConfig),
		"--serverIP", s.address(webhookPort),
		"--webhookServerHost", loopback,
		"--webhookServerPort", s.portOf(webhookPort),
		"--caSecretName", "kyverno-svc.kyverno.svc.kyverno-tls-ca",
		"--tlsSecretName", "kyverno-svc.kyverno.svc.kyverno-tls-pair",
		"--backgroundServiceAccountName", kyvernoAccounts + "background-controller",
		"--reportsServiceAccountName", kyvernoAccounts + "reports-controller",
		"--disableMetrics",
		"--metricsHost", loopback,
		"--metricsPort", s.portOf(metricsPort),
		"--controllerRuntimeMetricsAddress", "0",
		"--admissionReports=false",
		"--clientRateLimitQPS", "500",
		"--clientRateLimitBurst", "500",
	}, s.kyvernoFlags...)...)
	command.Env = []string{
		"KYVERNO_NAMESPACE=kyverno",
		"KYVERNO_SERVICEACCOUNT_NAME=kyverno-admission-controller",
		"KYVERNO_DEPLOYMENT=kyverno-admission-controller",
		"KYVERNO_POD_NAME=local",
		"INIT_CONFIG=kyverno",
		"METRICS_CONFIG=kyverno-metrics",
	}
	return s.launch("kyverno", command)
}

func (s *servers) launch(name string, command *exec.Cmd) error {
	logFile, err := os.Create(s.path(name + ".log"))
	if err != nil {
		return err
	}
	defer logFile.Close()
	command.Stdout = logFile
	command.Stderr = logFile
	if err := command.Start(); err != nil {
		return err
	}
	s.started = append(s.started, command)
	return nil
}

// stop does not ask: nothing that the servers hold is kept.
func (s *servers) stop() {
	for _, command := range slices.Backward(s.started) {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
}
