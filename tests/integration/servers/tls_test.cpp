#include "core/servers/private/private_mariadb.h"
#include "core/servers/private/redis_server.h"
#include "tests/integration/servers/server_helpers.h"
#include "tests/support/refusal.h"
#include "tests/support/storms.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace cachestorm {
namespace {

using testing::HasSubstr;

/// A key and a certificate that is its own authority, in one file.
void writeCertificate(const std::filesystem::path& file, const char* issuedTo) {
    EVP_PKEY* key = EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256");
    X509* certificate = X509_new();
    X509_set_version(certificate, X509_VERSION_3);
    X509_gmtime_adj(X509_getm_notBefore(certificate), -3600);
    X509_gmtime_adj(X509_getm_notAfter(certificate), 3600);
    X509_set_pubkey(certificate, key);
    X509_NAME* name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "O", MBSTRING_ASC,
                               reinterpret_cast<const unsigned char*>("test"), -1, -1, 0);
    X509_set_issuer_name(certificate, name);
    X509_EXTENSION* names = X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, issuedTo);
    X509_add_ext(certificate, names, -1);
    X509_sign(certificate, key, EVP_sha256());

    BIO* out = BIO_new_file(file.c_str(), "w");
    PEM_write_bio_X509(out, certificate);
    PEM_write_bio_PrivateKey(out, key, nullptr, nullptr, 0, nullptr, nullptr);
    BIO_free(out);
    X509_EXTENSION_free(names);
    X509_free(certificate);
    EVP_PKEY_free(key);
}

struct TlsServer {
    explicit TlsServer(const char* issuedTo) {
        writeCertificate(certificate, issuedTo);
        server.start(fmt::format("tls-port {}\ntls-cert-file tls.pem\ntls-key-file tls.pem\n"
                                 "tls-auth-clients no\n",
                                 port.number()));
        server.awaitReady({});
    }

    [[nodiscard]] ServerOptions options(const std::string& caFile,
                                        const char* scheme = "rediss") const {
        return {.redisUrl =
                    fmt::format("{}://:{}@127.0.0.1:{}", scheme, site.password, port.number()),
                .caFile = caFile};
    }

    RedisSite site{""};
    std::string certificate = site.sandbox.folder() / "tls.pem";
    ReservedPort port;
    RedisServer server{site, RedisServer::Kind::Data};
};

std::string connectionErrorWith(const ServerOptions& options) {
    return refusalOf([&] { (void)ServerProvider(options).testConnection(); });
}

TEST(Tls, CarriesARunAndItsCleanUp) {
    const TlsServer tls("IP:127.0.0.1");
    ServerProvider provider(tls.options(tls.certificate));
    {
        const auto deployment = deployFor(provider);
        ClientRig rig(deployment->cache());
        const std::string key = deployment->prefix() + "k";
        const std::string value(1'000'000, 'v');
        rig.client->send(Command::of("SET", key, value), {});
        EXPECT_TRUE(rig.call(Command::of("GET", key)).text == value);
    }
    const auto run =
        runStorm("duration = '300ms'\ntraffic.arrivals = 'even'", tls.options(tls.certificate));
    EXPECT_EQ(run->variants()[0].metrics()[Metric::Served], 300);
    EXPECT_EQ(tls.server.call(Command::of("DBSIZE")).describe(), "0");
}

TEST(Tls, RefusesACertificateThatIsUntrustedOrForAnotherHost) {
    const TlsServer right("IP:127.0.0.1");
    const TlsServer other("DNS:other.test");
    EXPECT_THAT(connectionErrorWith(right.options("")), HasSubstr("not trusted"));
    EXPECT_THAT(connectionErrorWith(right.options(other.certificate)), HasSubstr("not trusted"));
    EXPECT_THAT(connectionErrorWith(other.options(other.certificate)),
                HasSubstr("another host name"));
    EXPECT_THAT(connectionErrorWith(right.options(right.certificate + ".absent")),
                HasSubstr("CA file"));
    EXPECT_THAT(connectionErrorWith(right.options("", "redis")), HasSubstr("rediss://"));
}

TEST(Tls, VerifiesTheDatabaseToo) {
    const Sandbox files;
    const std::string certificate = files.folder() / "tls.pem";
    const std::string stranger = files.folder() / "stranger.pem";
    writeCertificate(certificate, "IP:127.0.0.1");
    writeCertificate(stranger, "IP:127.0.0.1");
    const PrivateMariadb server({}, fmt::format("ssl-cert = {0}\nssl-key = {0}\n", certificate));
    const auto options = [&](const char* host, const std::string& caFile) {
        const MysqlAddress& address = server.address();
        return ServerOptions{.databaseUrl = fmt::format("mysqls://{}:{}@{}:{}/{}", address.user,
                                                        address.password, host,
                                                        address.endpoint.port, address.database),
                             .caFile = caFile};
    };
    EXPECT_THAT(connectionErrorWith(options("127.0.0.1", "")), HasSubstr("TLS"));
    EXPECT_THAT(connectionErrorWith(options("127.0.0.1", stranger)), HasSubstr("TLS"));
    EXPECT_THAT(connectionErrorWith(options("localhost", certificate)), HasSubstr("TLS"));

    ServerProvider provider(options("127.0.0.1", certificate));
    const auto deployment = deployFor(provider);
    Loop loop;
    const auto database = deployment->openDatabase(loop, {});
    std::uint32_t version = 0;
    database->read(KeyId::Hot, 1h, [](const QueryResult&) { ADD_FAILURE(); });
    database->read(KeyId::Hot, 20ms, [&](const QueryResult& row) { version = row.version; });
    EXPECT_TRUE(loop.runUntil([&] { return version == 1; }, patience));
}

} // namespace
} // namespace cachestorm
