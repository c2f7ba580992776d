package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/web"
)

// MessageList is a page of messages.
type MessageList struct {
	Messages []chat.Entry `json:"messages"`
	Total    int          `json:"total"`
}

// MonitorFilter picks messages.
type MonitorFilter struct {
	web.AgentPath
	chat.Filter
	From string `query:"from" doc:"In place of since: the first day, as in 2026-03-01, in the server's time zone"`
	To   string `query:"to" doc:"In place of until: the last day"`
}

func (s *server) filterOf(in MonitorFilter) (f chat.Filter, err error) {
	f = in.Filter
	f.Agent = in.AgentPath.Agent
	if in.From != "" {
		if f.Since, err = chat.Midnight(s.workspace, in.From); err != nil {
			return f, err
		}
	}
	if in.To != "" {
		lastDay, err := chat.Midnight(s.workspace, in.To)
		if err != nil {
			return f, err
		}
		f.Until = lastDay.AddDate(0, 0, 1)
	}
	return f, nil
}

func (s *server) monitor(ctx context.Context, in *struct {
	MonitorFilter
	web.Paging
}) (*web.Body[MessageList], error) {
	filter, err := s.filterOf(in.MonitorFilter)
	if err != nil {
		return nil, err
	}
	found, total, err := chat.Monitor(ctx, s.workspace, filter, in.Page())
	return web.Reply(MessageList{found, total}, err)
}

func (s *server) exportMonitor(ctx context.Context, in *struct {
	MonitorFilter
	FileFormat
}) (*huma.StreamResponse, error) {
	filter, err := s.filterOf(in.MonitorFilter)
	if err != nil {
		return nil, err
	}
	return s.download("messages", in.FileFormat, func(target export.Target) (*export.Report, error) {
		return chat.Export(ctx, s.workspace, filter, target)
	})
}

func (s *server) weeklySummary(ctx context.Context, in *struct {
	web.AgentPath
	Weeks int `query:"weeks" minimum:"1" maximum:"53" default:"2"`
}) (*web.Body[*chat.Usage], error) {
	return web.Reply(chat.Summarise(ctx, s.workspace, in.Agent, in.Weeks, time.Now()))
}
