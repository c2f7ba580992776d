package spec

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

const useEnvironment = "a secret does not belong in an agent; " +
	"put it in an environment variable, and name that in token_env, headers_env or secret_env"

var (
	// secretName matches the names under which secrets are passed.
	secretName = regexp.MustCompile(`(?i)(token|secret|passw(or)?d|credentials?|authorization|cookie|signature|` +
		`(api|access|private)key|(^|[^a-z])(key|auth|sig|pwd))$`)
	// secretShape matches the tokens of Databricks, OpenAI and its like, GitHub and AWS, JWTs, and a password in an address.
	secretShape = regexp.MustCompile(`\b(dapi[0-9a-f]{32}|sk-[\w-]{32,}|gh[pos]_\w{30,}|AKIA[0-9A-Z]{16}|` +
		`eyJ[\w-]{10,}\.eyJ|Bearer [\w.~+/-]{20,})|://[^/\s:@"]+:[^/\s@"]+@`)
	variable   = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	headerName = regexp.MustCompile(`^[\w-]+$`)
)

// Secrets returns the environment variables whose values must never be stored or shown.
func (c *Connection) Secrets() []string {
	if c == nil {
		return nil
	}
	names := slices.Concat(c.SecretEnv, slices.Sorted(maps.Values(c.HeadersEnv)), lists.Filter(c.Env, secretName.MatchString))
	if c.TokenEnv != "" {
		names = append(names, c.TokenEnv)
	}
	return names
}

// No error of this file quotes a value, which might be the secret.
func (d Definition) checkSecrets() error {
	const shortest = 8 // a shorter value can be there by chance
	text, err := json.Marshal(d)
	found := secretShape.Match(text)
	for _, name := range d.Connection.Secrets() {
		value := os.Getenv(name)
		found = found || len(value) >= shortest && strings.Contains(string(text), value)
	}
	if found {
		return errors.New("it holds a token or password: " + useEnvironment)
	}
	return err
}

func (c *Connection) check() error {
	if c == nil {
		return nil
	}
	for _, name := range slices.Concat(c.Secrets(), c.Env) {
		if !variable.MatchString(name) {
			return errors.New("connection: token_env, headers_env, secret_env and env take the name of " +
				"an environment variable in capitals, such as AGENT_TOKEN, never its value")
		}
	}
	if err := c.checkProtocol(); err != nil {
		return err
	}
	web := c.URL+c.GenieSpace+c.TokenEnv+c.Proxy != "" || len(c.Headers)+len(c.HeadersEnv) > 0
	local := len(c.Command)+len(c.Env)+len(c.SecretEnv) > 0 || c.Dir != ""
	switch {
	case local == web, local && (len(c.Command) == 0 || c.Command[0] == ""):
		return errors.New("connection: give either command (with dir, env, secret_env) " +
			"or url (with genie_space, token_env, headers, headers_env, proxy)")
	case local:
		return checkArguments(c.Command)
	case c.Proxy != "":
		return cmp.Or(checkAddress("proxy", c.Proxy), c.checkWeb())
	}
	return c.checkWeb()
}

func checkArguments(command []string) error {
	for i, argument := range command {
		name, value, joined := strings.Cut(strings.Replace(argument, ": ", "=", 1), "=")
		if !joined && strings.HasPrefix(name, "-") && i+1 < len(command) && !strings.HasPrefix(command[i+1], "-") {
			value = command[i+1]
		}
		if value != "" && !strings.Contains(value, "$") && secretName.MatchString(name) {
			return fmt.Errorf("connection: item %d of command passes a secret: %s", i+1, useEnvironment)
		}
	}
	return nil
}

func (c *Connection) checkWeb() error {
	for _, name := range slices.Concat(slices.Collect(maps.Keys(c.Headers)), slices.Collect(maps.Keys(c.HeadersEnv))) {
		if !headerName.MatchString(name) {
			return errors.New("connection: a header's name has only letters, digits and hyphens")
		}
		if _, literal := c.Headers[name]; literal && secretName.MatchString(name) {
			return fmt.Errorf("connection: header %s: %s", name, useEnvironment)
		}
	}
	return checkAddress("url", c.URL)
}

func checkAddress(key, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("connection: %s must be an address that starts with https:// or http://", key)
	}
	if parsed.User != nil || slices.ContainsFunc(slices.Collect(maps.Keys(parsed.Query())), secretName.MatchString) {
		return fmt.Errorf("connection: %s holds a log-in or key: %s", key, useEnvironment)
	}
	return nil
}
