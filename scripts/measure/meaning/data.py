"""The tables of three firms. The seed and the size change the rows, but never the keys, joins and rules."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from typing import Any

Tables = dict[str, list[dict[str, Any]]]
FIRST_DAY, DAYS = date(2023, 1, 1), 1096
SURNAMES = ["Adler", "Baker", "Costa", "Dekker", "Evans", "Fischer", "Garcia", "Haas", "Ito", "Jansen", "Klein", "Lopez"]


def add(tables: Tables, table: str, **cells: object) -> dict[str, Any]:
    tables[table].append({"id": len(tables[table]) + 1, **cells})
    return tables[table][-1]


def names(*endings: str) -> list[str]:
    return [f"{surname} {ending}" for ending in endings for surname in SURNAMES]


def skewed(random: Random, rows: list[dict[str, Any]], count: int) -> list[dict[str, Any]]:
    """Some rows are drawn often and some hardly ever, and the seed decides which."""
    return random.choices(rows, [random.expovariate(1) + 0.03 for _ in rows], k=count)


def days(random: Random, count: int) -> list[date]:
    return sorted(FIRST_DAY + timedelta(random.randrange(DAYS)) for _ in range(count))


def billing(random: Random, size: float) -> Tables:
    tables: Tables = defaultdict(list)
    for code, name in (("STR", "Starter"), ("TM", "Team"), ("BIZ", "Business"), ("ENT", "Enterprise")):
        add(tables, "plans", code=code, name=name, seat_price=random.choice([9.5, 12.0, 19.9, 25.0, 40.0, 64.99]))
    for at, name in enumerate(names("Labs", "Group", "Media", "Foods")):
        add(tables, "accounts", name=name, country=random.choice(["Netherlands", "Germany", "France", "Spain", "Canada"]),
            segment=random.choice(["Startup", "Corporate", "Public"]) if at % 9 else None, is_partner=random.random() < 0.3)
    count = int(800 * size)
    for day, account in zip(days(random, count), skewed(random, tables["accounts"], count), strict=True):
        plan, seats = random.choice(tables["plans"]), random.randint(1, 60)
        status = random.choices(["paid", "open", "void"], [80, 16, 4])[0]
        paid = day + timedelta(random.randrange(45)) if status == "paid" else None
        invoice = add(tables, "invoices", account_id=account["id"], plan_id=plan["id"], issued_on=day, seats=seats,
                      seat_price=plan["seat_price"], amount=round(seats * plan["seat_price"], 2), status=status, paid_on=paid,
                      credit=random.choice([None, None, 2.5, 5.0, 7.25]), is_renewal=random.random() < 0.6)
        for part in random.choices([[1.0], [0.4, 0.6]], [85, 15])[0] if paid else []:
            add(tables, "payments", invoice_id=invoice["id"], received_on=paid, amount=round(invoice["amount"] * part, 2),
                method=random.choice(["card", "transfer", "debit"]), fee=round(random.uniform(0.2, 3), 2),
                is_disputed=random.random() < 0.05)
    return tables


def shop(random: Random, size: float) -> Tables:
    tables: Tables = defaultdict(list)
    for at, name in enumerate(names("A.", "J.", "M.", "R.", "S.", "T.")):
        add(tables, "customers", name=name, region=random.choice(["North", "South", "East", "West"]),
            tier=random.choice(["gold", "silver", "bronze"]) if at % 7 else None, is_member=random.random() < 0.5)
    for category in ("Kitchen", "Garden", "Office", "Travel", "Sport"):
        for thing in ("Lamp", "Bag", "Chair", "Clock"):
            price = random.randrange(5, 200, 5) - random.choice([0, 0, 0.05, 0.51])
            add(tables, "products", name=f"{category} {thing}", category=category, list_price=round(price, 2))
    for city in ("Utrecht", "Leipzig", "Ghent", "Lyon", "Porto", "Graz"):
        add(tables, "stores", city=city)
    count = int(1600 * size)
    drawn = days(random, count), skewed(random, tables["customers"], count), skewed(random, tables["products"], count)
    for day, customer, product in zip(*drawn, strict=True):
        status, quantity = random.choices(["shipped", "pending", "cancelled"], [88, 8, 4])[0], random.randint(1, 9)
        shipped = day + timedelta(random.randrange(9)) if status == "shipped" else None
        order = add(tables, "orders", customer_id=customer["id"], product_id=product["id"], order_date=day, ship_date=shipped,
                    store_id=random.randint(1, 6) if random.random() < 0.94 else None, status=status, quantity=quantity,
                    unit_price=product["list_price"], total=round(quantity * product["list_price"], 2),
                    shipping_cost=random.choice([None, 3.95, 4.5, 6.95, 10.0]), is_gift=random.random() < 0.12)
        for _ in range(random.choices([0, 1, 2], [78, 18, 4])[0]):
            add(tables, "tickets", order_id=order["id"], opened_on=day + timedelta(random.randrange(20)))
    return tables


def clinic(random: Random, size: float) -> Tables:
    tables: Tables = defaultdict(list)
    for code, name in (("CAR", "Cardiology"), ("DER", "Dermatology"), ("NEU", "Neurology"), ("ORT", "Orthopedics")):
        add(tables, "departments", code=code, name=name)
    for at, name in enumerate(names("MD")):
        add(tables, "doctors", name=name, department_id=at + 1 if at < 4 else random.randint(1, 4), is_senior=at % 3 == 0)
    for at, name in enumerate(names("B.", "C.", "D.", "E.", "F.", "G.", "H.", "K.")):
        add(tables, "patients", name=name, insurer=random.choice(["Aegis", "Medora", "Vitalis"]) if at % 11 else None)
    count = int(500 * size)
    for day, patient in zip(days(random, count), skewed(random, tables["patients"], count), strict=True):
        minutes, fee = random.randrange(10, 95, 5), random.randrange(40, 400, 10) + random.choice([0, 0, 0.5, 0.75])
        visit = add(tables, "visits", patient_id=patient["id"], doctor_id=random.randint(1, 12), visit_date=day,
                    booked_date=day - timedelta(random.randrange(40)), minutes=minutes, fee=fee,
                    kind=random.choices(["checkup", "treatment", "surgery"], [60, 34, 6])[0],
                    rating=random.randint(1, 10) if random.random() < 0.9 else None, is_urgent=random.random() < 0.1)
        for _ in range(random.choices([0, 1, 2], [50, 42, 8])[0]):
            add(tables, "prescriptions", visit_id=visit["id"], days_supply=random.choice([7, 14, 30]))
    return tables


CATALOGS: dict[str, Callable[[Random, float], Tables]] = {"billing": billing, "shop": shop, "clinic": clinic}
