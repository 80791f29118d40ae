// These tests load the deployment files with the libraries that Docker and
// kubectl use, and run their commands as plain processes. They are a module of
// their own to keep those libraries out of mazeq's.
package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/compose-spec/compose-go/v2/cli"
	"github.com/compose-spec/compose-go/v2/types"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestMain(m *testing.M) { os.Exit(testkit.Main{M: m}.Run()) }

func loadCompose(t *testing.T, env ...string) (*types.Project, error) {
	t.Helper()
	options, err := cli.NewProjectOptions([]string{"compose.yaml"}, cli.WithEnv(env))
	testkit.Check(t, err)
	return options.LoadProject(t.Context())
}

func TestComposeHasNoPasswordOfItsOwn(t *testing.T) {
	for given, missing := range map[string]string{"NATS_PASSWORD=x": "POSTGRES_PASSWORD", "POSTGRES_PASSWORD=x": "NATS_PASSWORD"} {
		if _, err := loadCompose(t, given); err == nil || !strings.Contains(err.Error(), missing) {
			t.Errorf("without %s: %v", missing, err)
		}
	}
}

// local returns a service's environment and command, with its paths and
// addresses moved to this machine.
func local(service types.ServiceConfig, moves ...string) (env testkit.Env, args []string) {
	move := strings.NewReplacer(moves...).Replace
	for name, value := range service.Environment {
		env = append(env, name+"="+move(*value))
	}
	for _, arg := range service.Command {
		args = append(args, move(arg))
	}
	return env, args
}

func TestCompose(t *testing.T) {
	const natsPassword, postgresPassword = "9 lives/@", "p@ss/word"
	project, err := loadCompose(t, "NATS_PASSWORD="+natsPassword, "POSTGRES_PASSWORD="+postgresPassword)
	testkit.Check(t, err)
	for name, service := range project.Services {
		for _, port := range service.Ports {
			if port.HostIP != "127.0.0.1" || name == "worker" { // a published port would also stop it scaling
				t.Errorf("%s publishes %+v", name, port)
			}
		}
	}

	natsPort, monitorPort := testkit.Port(t), fmt.Sprint(testkit.Port(t))
	config := project.Services["nats"].Volumes[0]
	env, args := local(project.Services["nats"], config.Target, config.Source, "/data", t.TempDir(), "8222", monitorPort)
	testkit.StartNATSProcess(t, natsPort, env, args...)
	if _, settings := testkit.Get(t, "127.0.0.1:"+monitorPort, "/varz"); !strings.Contains(strings.ReplaceAll(settings, " ", ""), `"sync_always":true`) {
		t.Errorf("NATS does not sync every write:\n%s", settings)
	}

	database := project.Services["postgres"]
	postgres := testkit.StartPostgres(t, strings.Split(strings.Join(database.Command, " "), " -c ")[1:]...)
	user := *database.Environment["POSTGRES_USER"]
	testkit.SQL(t, postgres.URL("postgres"), fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD '%s'", user, *database.Environment["POSTGRES_PASSWORD"]))
	testkit.SQL(t, postgres.URL("postgres"), fmt.Sprintf("CREATE DATABASE %s OWNER %[1]s", user))

	address := fmt.Sprint("127.0.0.1:", testkit.Port(t))
	env, args = local(project.Services["worker"], ":9090", address,
		"nats:4222", fmt.Sprint("127.0.0.1:", natsPort), "postgres:5432", fmt.Sprint("127.0.0.1:", postgres.Port))
	works(t, env, args, address, "/readyz")
	append(env, "NATS_PASSWORD=wrong").Start(t, "status").Want(t, 2, "Authorization")
}

// works starts a worker, and checks its probes, that it solves, and that it stops.
func works(t *testing.T, env testkit.Env, args []string, address string, probes ...string) {
	t.Helper()
	worker := env.Start(t, args...)
	for _, path := range probes {
		testkit.Eventually(t, path+" answers", func() bool { status, _ := testkit.Get(t, address, path); return status == 200 })
	}
	env.Start(t, "submit", "--wait", filepath.Join(testkit.Root(), "examples")).Want(t, 0, "13 jobs done")
	worker.Signal(syscall.SIGTERM)
	worker.Want(t, 0, "worker stopped")
}

type probe struct{ HTTPGet struct{ Path, Port string } }

// A manifest has the fields of both kinds that the test reads.
type manifest struct {
	Metadata struct{ Name string }
	Spec     struct {
		Template struct {
			Spec struct {
				Containers []struct {
					Args  []string
					Ports []struct {
						Name          string
						ContainerPort int
					}
					LivenessProbe, ReadinessProbe probe
					Resources                     struct{ Requests, Limits map[string]string }
				}
			}
		}
		ScaleTargetRef struct{ Name string }
		Triggers       []struct{ Metadata map[string]string }
	}
}

func TestKubernetes(t *testing.T) {
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), "kubernetes")
	testkit.Check(t, err)
	byKind := map[string]*manifest{"Deployment": {}, "ScaledObject": {}}
	for _, resource := range built.Resources() {
		text, err := resource.MarshalJSON()
		testkit.Check(t, err)
		testkit.Check(t, json.Unmarshal(text, byKind[resource.GetKind()], json.MatchCaseInsensitiveNames(true)))
	}
	deployment, scaler := byKind["Deployment"], byKind["ScaledObject"]
	container := deployment.Spec.Template.Spec.Containers[0]
	port, live, ready := container.Ports[0], container.LivenessProbe.HTTPGet, container.ReadinessProbe.HTTPGet
	if scaler.Spec.ScaleTargetRef.Name != deployment.Metadata.Name || live.Port != port.Name || ready.Port != port.Name || container.Resources.Limits["memory"] == "" {
		t.Errorf("the manifests do not fit together: %+v, %+v", deployment, scaler)
	}

	natsURL, address := testkit.NATS(t), fmt.Sprint("127.0.0.1:", testkit.Port(t))
	args := container.Args
	args[slices.Index(args, fmt.Sprint(":", port.ContainerPort))] = address
	works(t, testkit.Servers(natsURL, testkit.Database(t)), args, address, live.Path, ready.Path)

	var watched, made []string
	for _, trigger := range scaler.Spec.Triggers {
		if consumer, isLag := trigger.Metadata["consumer"]; isLag {
			watched = append(watched, trigger.Metadata["stream"]+" "+consumer)
		} else if container.Resources.Requests["cpu"] == "" {
			t.Error("the use of the CPU is measured against a request, and there is none")
		}
	}
	stream, err := testkit.JetStream(t, natsURL).Stream(t.Context(), "MAZEQ")
	testkit.Check(t, err)
	for consumer := range stream.ConsumerNames(t.Context()).Name() {
		made = append(made, "MAZEQ "+consumer)
	}
	slices.Sort(watched)
	slices.Sort(made)
	if !slices.Equal(watched, made) {
		t.Errorf("the triggers watch %q, and the worker made %q", watched, made)
	}
}
