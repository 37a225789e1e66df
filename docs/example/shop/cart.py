from shop.stores import FileStore

TAX = 0.2


def with_tax(price):
    """The price that the customer pays."""
    return round(price * (1 + TAX), 2)


class Cart:
    def __init__(self):
        self.prices = []

    def total(self):
        return with_tax(sum(self.prices))

    def close(self):
        self.prices.clear()


def check_out(cart: Cart):
    store = FileStore("orders.txt")
    store.save(cart.total())
    store.close()
    cart.close()


def close_all(things):
    for thing in things:
        thing.close()
