package serve

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/api"
	"github.com/assay-eval/assay/server/internal/page"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/web"
)

// Listen opens an address.
func Listen(address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fault.Errorf(fault.Invalid, "give %s as HOST:PORT, such as 127.0.0.1:7878, not %s",
			fault.Option("addr"), address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fault.Errorf(fault.Conflict, "%w; choose another address with %s", err, fault.Option("addr"))
	}
	return listener, nil
}

// IsLoopback reports whether only this machine can reach a listener.
func IsLoopback(listener net.Listener) bool { return isLoopback(listener.Addr().String()) }

func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// guard finds who is calling, and keeps other sites' pages out. Such a page sends its
// own Origin, or, if it has pointed its name at this machine, its own Host and no cookie.
func guard(life context.Context, workspace *engine.Workspace, loopback bool) fiber.Handler {
	return func(c *fiber.Ctx) error {
		c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
		c.Set(fiber.HeaderCacheControl, "no-store")
		host := string(c.Request().Header.Host()) // c.Hostname would believe X-Forwarded-Host
		if isForeign(c, host) {
			return fiber.NewError(fiber.StatusForbidden, "pages of other origins may not call this server")
		}
		ctx, err := rights.Identify(life, workspace, tokenOf(c), loopback)
		switch {
		case err == nil && rights.Of(ctx).Solo() && !isLoopback(host):
			return fiber.NewError(fiber.StatusForbidden,
				"until there is a user, the Host header must be localhost or a loopback address")
		case c.Path() == api.HealthPath, page.Has(c.Path()):
		case err == nil && rights.Of(ctx).Solo() && isOtherAccount(c.Context().Conn()):
			return fiber.NewError(fiber.StatusForbidden,
				"until there is a user, only the account that started this server may call it: add one with assay user add")
		case err != nil:
			return err
		case c.Get(fiber.HeaderContentEncoding) != "":
			return fiber.NewError(fiber.StatusUnsupportedMediaType, "send the body uncompressed")
		default:
			c.SetUserContext(engine.ForUser(ctx, rights.Of(ctx).ID))
		}
		return c.Next()
	}
}

// isForeign lets a link from another site be followed, as that site cannot read the reply.
func isForeign(c *fiber.Ctx, host string) bool {
	if origin := c.Get(fiber.HeaderOrigin); origin != "" {
		// A proxy in front may have ended TLS.
		secure := strings.EqualFold(origin, "https://"+host)
		plain := strings.EqualFold(origin, "http://"+host) && !c.Context().IsTLS()
		return !secure && !plain
	}
	site := c.Get("Sec-Fetch-Site")
	followsLink := c.Method() == fiber.MethodGet && c.Get("Sec-Fetch-Dest") == "document"
	return (site == "cross-site" || site == "same-site") && !followsLink
}

func tokenOf(c *fiber.Ctx) string {
	if scheme, token, _ := strings.Cut(c.Get(fiber.HeaderAuthorization), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return c.Cookies(web.CookieName)
}
