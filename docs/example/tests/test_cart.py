from shop.cart import with_tax


def test_tax():
    assert with_tax(10) == 12
