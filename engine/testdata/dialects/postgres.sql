-- The tables of the cases in postgres/.
CREATE TYPE grade AS ENUM ('junior', 'senior', 'chief');
CREATE TABLE staff (
    id int PRIMARY KEY, name text, dept varchar(10), salary numeric(10,2), hired date, boss_id bigint, active boolean,
    email text, level grade, rating real
);
INSERT INTO staff VALUES
    (1, 'Ada North', 'eng', 9100.50, '2019-01-31', NULL, true, 'ada@example.com', 'chief', 4.1),
    (2, 'bo lind', 'eng', 7200.25, '2020-02-29', 1, true, 'BO@Example.org', 'senior', 3.5),
    (3, 'Cy O''Neil', 'ops', 5100, '2021-12-31', 1, false, 'cy_o@example.com', 'senior', 2.25),
    (4, 'Dee Park ', 'ops', 5100, '2022-01-02', 3, true, NULL, 'junior', NULL),
    (5, 'Émile Roy', 'sales', 6400.75, '2023-07-15', 1, true, 'emile@example.net', 'senior', 5),
    (6, 'Fay Wu', NULL, NULL, '2024-03-10', 5, NULL, 'fay%w@example.com', NULL, 1),
    (7, '', 'sales', -0.10, NULL, 5, false, 'gus@example.org', 'junior', 0);
CREATE TABLE trips (
    id int PRIMARY KEY, staff_id smallint, city text, started timestamp, booked timestamptz, took interval, km int,
    cost double precision, tags text[], details jsonb
);
INSERT INTO trips VALUES
    (1, 1, 'Oslo', '2024-01-07 08:15:30.25', '2023-12-31 23:30+00', '2 hours 5 min', 420, 310.45, '{air,hotel}',
        '{"mode": "air", "legs": [1, 2], "pay": {"card": true, "tip": 2.5}}'),
    (2, 1, 'Rome', '2024-01-31 23:59:59', '2024-01-02 10:00+00', '1 day 3 hours', 1500, 820, '{air}', '{"mode": "air", "legs": [3]}'),
    (3, 2, 'oslo', '2024-02-29 12:00', '2024-02-01 00:00+00', '45 min', 35, 12.5, '{rail,taxi,rail}', '{"mode": "rail", "legs": []}'),
    (4, 3, 'Lyon', '2024-03-01 00:00', NULL, '0', 0, 0, '{}', '{"mode": null}'),
    (5, 3, 'Rome', '2024-06-15 17:45:10', '2024-03-31 01:30+00', '1 year 2 mons 3 days', 1480, 1.005, '{hotel,NULL}', NULL),
    (6, 5, 'Bern', '2024-12-30 06:05:04', '2024-11-03 06:00+00', '36 hours', NULL, 95.125, NULL, '{"pay": {"card": false}}'),
    (7, 5, NULL, NULL, '2025-01-01 00:00+00', NULL, 610, NULL, '{rail,hotel}', '{}');
